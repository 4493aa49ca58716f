#include "hcprintf/cli.h"

#include <errno.h>
#include <hcprintf/hcprintf.h>
#include <llvm/Config/llvm-config.h>
#include <stdio.h>
#include <string.h>

typedef struct command {
  const char *name;
  int (*run)(int argc, char **argv);
  const char *summary;
} command;

static const command commands[] = {
    {"doctor", cli_doctor, "check that prints work with a compiler, and on this machine's GPU"},
    {"flags", cli_flags, "print the flags that make Clang use the plugin"},
    {"lower", cli_lower, "lower the prints in a file of LLVM IR"},
    {"inspect", cli_inspect, "show the prints of a binary, and whether its kernels can print"},
    {"with", cli_with, "run a program, and choose or serve its prints with no rebuild"},
    {"run", cli_run, "run a kernel on the CPU, and print what it prints"},
    {"exec", cli_exec, "run a HIP program on AMD's runtime, with no GPU"},
    {0},
};

static int print_help(void) {
  puts("usage: hcprintf COMMAND [ARGUMENTS]\n"
       "\n"
       "Self-contained hostcall printf for AMDGPU modules.\n"
       "\n"
       "commands:");
  for (const command *entry = commands; entry->name; ++entry)
    printf("  %-9s %s\n", entry->name, entry->summary);
  puts("\n"
       "options:\n"
       "  -h, --help  show this help; after a command, show that command's\n"
       "  --version   show the release and the LLVM that it was built for");
  return CLI_SUCCESS;
}

static int dispatch(int argc, char **argv) {
  if (argc < 1)
    return cli_usage_error(NULL, "no command given");
  if (strcmp(argv[0], "--help") == 0 || strcmp(argv[0], "-h") == 0)
    return print_help();
  if (strcmp(argv[0], "--version") == 0) {
    printf("hcprintf %s (LLVM %s)\n", hcprintf_version(), LLVM_VERSION_STRING);
    return CLI_SUCCESS;
  }
  for (const command *entry = commands; entry->name; ++entry)
    if (strcmp(argv[0], entry->name) == 0)
      return entry->run(argc, argv);
  return cli_usage_error(NULL, "unknown %s '%s'", argv[0][0] == '-' ? "option" : "command",
                         argv[0]);
}

int main(int argc, char **argv) {
  int status = dispatch(argc - 1, argv + 1);
  if (fflush(stdout) != 0 || ferror(stdout))
    return cli_error("cannot write to standard output: %s", strerror(errno));
  return status;
}
