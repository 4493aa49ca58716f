// Checks a user's compiler against the plugin.
#ifndef HCPRINTF_TOOLS_CLI_COMPILER_H
#define HCPRINTF_TOOLS_CLI_COMPILER_H

// Runs `compiler`, and explains why if it cannot load `plugin`. Returns the exit code.
int cli_check_compiler(const char *compiler, const char *plugin);

#endif
