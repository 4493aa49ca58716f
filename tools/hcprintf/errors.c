#include "hcprintf/cli.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

__attribute__((format(printf, 1, 0))) static void report(const char *format, va_list arguments) {
  fflush(stdout); // Keeps the order where both streams go to one file.
  fputs("hcprintf: error: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
}

int cli_error(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(format, arguments);
  va_end(arguments);
  return CLI_FAILURE;
}

int cli_usage_error(const char *command, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  report(format, arguments);
  va_end(arguments);
  fprintf(stderr, "Try 'hcprintf %s%s--help'.\n", command ? command : "", command ? " " : "");
  return CLI_USAGE;
}

int cli_option_error(int option, char **argv) {
  const char *word = argv[optind - 1];
  if (option == ':')
    return cli_usage_error(argv[0], "option '%s' needs a value", word);
  if (optopt && strncmp(word, "--", 2) != 0)
    return cli_usage_error(argv[0], "unknown option '-%c'", optopt);
  return cli_usage_error(argv[0], "unknown option '%s'", word);
}
