// The commands of the hcprintf executable, and what they share.
#ifndef HCPRINTF_TOOLS_CLI_H
#define HCPRINTF_TOOLS_CLI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { CLI_SUCCESS = 0, CLI_FAILURE = 1, CLI_USAGE = 2 };

#define CLI_DEFAULT_GPU "gfx90a"

// The expansion of a macro, as a string.
#define CLI_QUOTE(...) CLI_QUOTE_AS_IS(__VA_ARGS__)
#define CLI_QUOTE_AS_IS(...) #__VA_ARGS__

// Each gets its own name as argv[0], so getopt_long works as usual, and returns the exit code.
// main flushes standard output afterwards, and fails if that does.
int cli_doctor(int argc, char **argv);
int cli_exec(int argc, char **argv);
int cli_flags(int argc, char **argv);
int cli_inspect(int argc, char **argv);
int cli_lower(int argc, char **argv);
int cli_run(int argc, char **argv);
int cli_with(int argc, char **argv);

// Prints "hcprintf: error: ..." and returns CLI_FAILURE.
__attribute__((format(printf, 1, 2))) int cli_error(const char *format, ...);

// The same, with a pointer to `hcprintf COMMAND --help`; returns CLI_USAGE. `command` may be NULL.
__attribute__((format(printf, 2, 3))) int cli_usage_error(const char *command, const char *format,
                                                          ...);

// Reports the '?' or ':' from a getopt_long whose short options start with ":" or "+:".
int cli_option_error(int option, char **argv);

// The end of the decimal or 0x number at `text`, or NULL if there is none up to `most`.
const char *cli_parse_unsigned(const char *text, uint64_t most, uint64_t *value);
// Reads optarg as the value of the option --`name`. Returns CLI_SUCCESS, or reports wrong usage.
int cli_number_option(const char *command, const char *name, uint64_t least, uint64_t most,
                      uint64_t *value);

// Returns `memory`, but ends the command if that is NULL.
__attribute__((returns_nonnull)) void *cli_allocated(void *memory);
// The caller frees the text.
__attribute__((format(printf, 1, 2), returns_nonnull)) char *cli_format(const char *format, ...);

typedef struct cli_file {
  const uint8_t *data;
  size_t size;
  bool mapped;
} cli_file;

enum { CLI_MIB = 1 << 20 };

// Reads `path`, or standard input for "-". Reports a failure, such as more than `limit` bytes.
bool cli_read_file(const char *path, size_t limit, cli_file *file);
void cli_free_file(cli_file *file);

// Writes `path`, or standard output for "-". After a reported failure the file is as it was.
bool cli_write_file(const char *path, const void *data, size_t size);

// `path` as messages show it.
const char *cli_input_name(const char *path);

// The absolute path of a file of ours in the library folder, such as "HCPrintf.so". It is found
// from the executable, so a moved tree works. The caller frees it; NULL after a reported failure.
char *cli_find_library(const char *name);

#endif
