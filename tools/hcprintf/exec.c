// `hcprintf exec`: becomes a HIP program, with the stand-in for HSA preloaded.
#include "hcprintf/cli.h"
#include "simulator/hsa/settings.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// What shells and env return for these.
enum { CANNOT_RUN = 126, NOT_FOUND = 127 };

typedef struct gpu_names {
  char text[128];
} gpu_names;

static gpu_names list_gpus(void) {
  gpu_names names = {""};
  for (const standin_gpu *gpu = standin_gpus; gpu->name; ++gpu) {
    size_t used = strlen(names.text);
    snprintf(names.text + used, sizeof names.text - used, "%s%s", used ? ", " : "", gpu->name);
  }
  return names;
}

static int print_help(void) {
  printf("usage: hcprintf exec [OPTIONS] -- PROGRAM [ARGUMENTS]\n"
         "\n"
         "Runs an unchanged HIP program on AMD's HIP runtime, with its kernels on the simulator.\n"
         "The exit code is the program's.\n"
         "\n"
         "options:\n"
         "  --gpu NAME    one of %s (default %s)\n"
         "  --no-atomics  act as a machine without PCIe atomics\n"
         "  --seed N      the interleaving of a kernel's waves (default 0)\n"
         "  --stats       print round trips, atomics and instructions on stderr\n"
         "  -h, --help    show this help\n",
         list_gpus().text, standin_gpus->name);
  return CLI_SUCCESS;
}

static int parse_gpu(const standin_gpu **gpu) {
  *gpu = standin_find_gpu(optarg);
  return *gpu
             ? CLI_SUCCESS
             : cli_usage_error("exec", "--gpu takes one of %s, not '%s'", list_gpus().text, optarg);
}

static int parse_seed(uint64_t *seed) {
  char *end;
  errno = 0;
  *seed = strtoull(optarg, &end, 10);
  if (isdigit((unsigned char)*optarg) && !*end && !errno)
    return CLI_SUCCESS;
  return cli_usage_error("exec", "--seed takes a number from 0 to %" PRIu64 ", not '%s'",
                         UINT64_MAX, optarg);
}

// What the user put there stays first: a sanitizer's runtime insists on that.
static bool append_to_list(const char *variable, const char *entry) {
  const char *before = getenv(variable);
  char *list;
  if (asprintf(&list, "%s%s%s", before ? before : "", before && *before ? ":" : "", entry) < 0)
    return false;
  bool done = setenv(variable, list, true) == 0;
  free(list);
  return done;
}

// LD_PRELOAD splits at spaces, and has no way to quote one. LD_LIBRARY_PATH does not.
static bool preload(char *path) {
  if (!strchr(path, ' '))
    return append_to_list("LD_PRELOAD", path);
  char *slash = strrchr(path, '/');
  *slash = '\0';
  return append_to_list("LD_LIBRARY_PATH", path) && append_to_list("LD_PRELOAD", slash + 1);
}

static int become(char **command, char *standin, const standin_settings *settings) {
  if (strpbrk(standin, ":;"))
    return cli_error("cannot preload %s: the loader splits a path at ':' and ';'", standin);
  if (!standin_export_settings(settings) || !preload(standin))
    return cli_error("cannot set the environment: %s", strerror(errno));
  execvp(command[0], command);
  int cause = errno;
  cli_error("cannot run %s: %s", command[0], strerror(cause));
  return cause == ENOENT ? NOT_FOUND : CANNOT_RUN;
}

int cli_exec(int argc, char **argv) {
  // Only 'h' is a short option too.
  static const struct option options[] = {
      {"gpu", required_argument, NULL, 'g'},  {"no-atomics", no_argument, NULL, 'a'},
      {"seed", required_argument, NULL, 'r'}, {"stats", no_argument, NULL, 's'},
      {"help", no_argument, NULL, 'h'},       {0},
  };
  standin_settings settings = {.gpu = standin_gpus, .atomics = true};
  for (int option; (option = getopt_long(argc, argv, "+:h", options, NULL)) != -1;) {
    int status = CLI_SUCCESS;
    switch (option) {
    case 'g': status = parse_gpu(&settings.gpu); break;
    case 'a': settings.atomics = false; break;
    case 'r': status = parse_seed(&settings.seed); break;
    case 's': settings.stats = true; break;
    case 'h': return print_help();
    default: return cli_option_error(option, argv);
    }
    if (status != CLI_SUCCESS)
      return status;
  }
  if (optind == argc)
    return cli_usage_error("exec", "no program given");
  char *standin = cli_find_library("libhcprintf-standin.so");
  int status = standin ? become(argv + optind, standin, &settings) : CLI_FAILURE;
  free(standin);
  return status;
}
