// `hcprintf doctor`: its options, and the report of its steps.
#include "hcprintf/cli.h"
#include "hcprintf/compiler.h"
#include "hcprintf/doctor/steps.h"
#include "hcprintf/process.h"

#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MAX_SECONDS = 86400 };
#define DEFAULT_SECONDS_TEXT CLI_QUOTE(CLI_DEFAULT_SECONDS)

static const char help[] =
    "usage: hcprintf doctor [--cc COMPILER] [--gpu NAME] [--timeout SECONDS] [-- FLAGS]\n"
    "\n"
    "Checks whether prints will work here. It compiles a small kernel with the plugin and FLAGS,\n"
    "runs it on the simulator and, where HIP finds a GPU, on that too. It prints a line for each\n"
    "step, fit for a bug report, and exits with 1 if one fails. ROCM_PATH chooses the runtime.\n"
    "\n"
    "options:\n"
    "  --cc COMPILER      clang++, amdclang++ or hipcc (default: the Clang of the plugin's LLVM)\n"
    "  --gpu NAME         the GPU to compile for (default: this machine's, or " CLI_DEFAULT_GPU
    ")\n"
    "  --timeout SECONDS  the limit for each program that it starts (default " DEFAULT_SECONDS_TEXT
    ")\n"
    "  -h, --help         show this help";

// A finding quotes other programs, and must stay one line of plain text.
static void print_line(const step *taken, verdict result, char *finding) {
  static const char *const words[] = {[SKIPPED] = "skip", [PASSED] = "ok", [FAILED] = "FAIL"};
  for (char *at = finding; *at; ++at)
    if (iscntrl((unsigned char)*at))
      *at = ' ';
  printf("%-4s  %-9s  %s\n", words[result], taken->name, finding);
  fflush(stdout); // The next step may take the machine down.
}

// `passed` has a bit for each step.
static const char *unmet_need(const step *next, unsigned passed) {
  for (const step *earlier = doctor_steps; earlier < next; ++earlier, passed >>= 1)
    for (size_t i = 0; i < sizeof next->needs / sizeof *next->needs; ++i)
      if (!(passed & 1) && next->needs[i] && strcmp(next->needs[i], earlier->name) == 0)
        return earlier->name;
  return NULL;
}

static int examine(examination *self) {
  int status = CLI_SUCCESS;
  unsigned passed = 0;
  for (const step *next = doctor_steps; next->name; ++next) {
    const char *need = unmet_need(next, passed);
    char *finding = need ? cli_format("needs the step '%s'", need) : NULL;
    verdict result = need ? SKIPPED : next->take(self, &finding);
    print_line(next, result, finding);
    free(finding);
    passed |= (unsigned)(result == PASSED) << (next - doctor_steps);
    status = result == FAILED ? CLI_FAILURE : status;
  }
  free_examination(self);
  return status;
}

int cli_doctor(int argc, char **argv) {
  // Only 'h' is a short option too.
  static const struct option options[] = {{"cc", required_argument, NULL, 'c'},
                                          {"gpu", required_argument, NULL, 'g'},
                                          {"timeout", required_argument, NULL, 't'},
                                          {"help", no_argument, NULL, 'h'},
                                          {0}};
  examination self = {.compiler = cli_default_compiler()};
  uint64_t seconds = CLI_DEFAULT_SECONDS;
  for (int option; (option = getopt_long(argc, argv, "+:h", options, NULL)) != -1;) {
    switch (option) {
    case 'c': self.compiler = optarg; break;
    case 'g': self.gpu = optarg; break;
    case 't':
      if (cli_number_option("doctor", "timeout", 1, MAX_SECONDS, &seconds) != CLI_SUCCESS)
        return CLI_USAGE;
      break;
    case 'h': puts(help); return CLI_SUCCESS;
    default: return cli_option_error(option, argv);
    }
  }
  if (optind < argc && strcmp(argv[optind - 1], "--") != 0)
    return cli_usage_error("doctor", "unexpected argument '%s'; name a compiler with --cc",
                           argv[optind]);
  self.flags = argv + optind;
  self.flag_count = argc - optind;
  self.seconds = (unsigned)seconds;
  return examine(&self);
}
