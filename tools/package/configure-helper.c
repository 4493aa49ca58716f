// What hcprintf_enable shares with `hcprintf flags`, in a program that needs no LLVM:
//
//   configure-helper option NAME=VALUE                    checks it, and prints it for the plugin
//   configure-helper device-libs CONFIGS COMPILER FLAG... prints flags, one a line
#include "control/control.h"
#include "hcprintf/cli.h"
#include "hcprintf/device_libs.h"
#include "hcprintf/encode.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int print_option(const char *option) {
  arena pool = {0};
  text error = text_new(&pool);
  options parsed;
  bool is_valid = parse_options(option, &parsed, &error);
  char *encoded = cli_encode_option(option);
  fputs(encoded, stdout);
  fputs(error.bytes, stderr);
  free(encoded);
  arena_free(&pool);
  return is_valid ? CLI_SUCCESS : CLI_FAILURE;
}

static void print_line(const char *name, const char *value) { printf("%s%s\n", name, value); }

int main(int argc, char **argv) {
  if (argc == 3 && strcmp(argv[1], "option") == 0)
    return print_option(argv[2]);
  if (argc < 4 || strcmp(argv[1], "device-libs") != 0)
    return CLI_USAGE;
  cli_choose_device_libs(argv[3], argv + 4, argv[2], print_line);
  return CLI_SUCCESS;
}
