// Becomes the user's program, with a library of ours preloaded. `exec` and `with` end this way.
#ifndef HCPRINTF_TOOLS_CLI_PROGRAM_H
#define HCPRINTF_TOOLS_CLI_PROGRAM_H

// `library` is a name for cli_find_library. It returns only after a reported failure, with the exit
// code that a shell would give.
int cli_become(char **command, const char *library);

#endif
