// Runs another program, for a limited time, and keeps what it writes.
#ifndef HCPRINTF_TOOLS_CLI_PROCESS_H
#define HCPRINTF_TOOLS_CLI_PROCESS_H

#include <stdbool.h>

#define CLI_DEFAULT_SECONDS 60

typedef enum cli_ending { CLI_NOT_STARTED, CLI_EXITED, CLI_CRASHED, CLI_TIMED_OUT } cli_ending;

typedef struct cli_process {
  cli_ending ending;
  int code;        // By ending: an errno value, the exit code, the signal or the seconds.
  char *out, *err; // The first 64 MiB of each stream. Never NULL.
} cli_process;

// `command` ends with NULL, and `input` is its standard input. True if it exits with 0. The result
// is to be freed in either case.
bool cli_run_process(const char *const *command, const char *input, unsigned seconds,
                     cli_process *process);
void cli_free_process(cli_process *process);

// Why it failed, on one line: how it ended, and the line of its standard error that says most.
// The caller frees it.
char *cli_explain_process(const cli_process *process);

#endif
