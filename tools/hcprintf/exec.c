// `hcprintf exec`: becomes a HIP program, with the simulator's HSA library preloaded.
#include "hcprintf/bundled.h"
#include "hcprintf/cli.h"
#include "hcprintf/program.h"
#include "simulator/hsa/settings.h"

#include <errno.h>
#include <getopt.h>
#include <stdio.h>
#include <string.h>

// A generic target is a kind of code, and no machine has one as its GPU.
static const sim_gpu *first_member(const char *generic) {
  for (const sim_gpu *gpu = sim_gpus; gpu->name; ++gpu)
    if (gpu->generic && strcmp(gpu->generic, generic) == 0)
      return gpu;
  return NULL;
}

static void list_gpus(void) {
  enum { NAMES_PER_LINE = 8 };
  unsigned count = 0;
  for (const sim_gpu *gpu = sim_gpus; gpu->name; ++gpu)
    if (!first_member(gpu->name))
      printf("%s%s%s", count++ % NAMES_PER_LINE ? " " : "\n  ", gpu->name,
             gpu->hip_knows ? "" : "*");
  putchar('\n');
}

static int print_help(void) {
  fputs("usage: hcprintf exec [OPTIONS] -- PROGRAM [ARGUMENTS]\n"
        "\n"
        "Runs an unchanged HIP program on AMD's HIP runtime, with its kernels on the simulator.\n"
        "The exit code is the program's.\n"
        "\n"
        "options:\n"
        "  --gpu NAME            the GPU to simulate (default " CLI_DEFAULT_GPU ")\n"
        "  --devices N           how many such GPUs there are, up to 8 (default 1)\n"
        "  --no-atomics          act as a machine without PCIe atomics\n"
        "  --no-flush            leave what kernels print in the program's buffer, as HIP does\n"
        "  --seed N              the interleaving of a kernel's waves (default 0)\n"
        "  --max-instructions N  stop a kernel after N instructions (default: no limit)\n"
        "  --stats               print round trips, atomics and instructions on stderr\n"
        "  -h, --help            show this help\n"
        "\n"
        "GPUs (* is unknown to HIP 6.3):",
        stdout);
  list_gpus();
  return CLI_SUCCESS;
}

static int parse_gpu(const sim_gpu **gpu) {
  const sim_gpu *member = first_member(optarg);
  if (member)
    return cli_usage_error("exec", "--gpu takes a GPU, such as %s, and %s is a family of them",
                           member->name, optarg);
  *gpu = sim_find_gpu(optarg);
  return *gpu ? CLI_SUCCESS : cli_usage_error("exec", "the simulator has no GPU '%s'", optarg);
}

static int parse_number(const char *name, uint64_t least, uint64_t *value) {
  return cli_number_option("exec", name, least, UINT64_MAX, value);
}

int cli_exec(int argc, char **argv) {
  // Only 'h' is a short option too.
  static const struct option options[] = {
      {"gpu", required_argument, NULL, 'g'},
      {"devices", required_argument, NULL, 'd'},
      {"no-atomics", no_argument, NULL, 'a'},
      {"no-flush", no_argument, NULL, 'f'},
      {"seed", required_argument, NULL, 'r'},
      {"stats", no_argument, NULL, 's'},
      {"max-instructions", required_argument, NULL, 'i'},
      {"help", no_argument, NULL, 'h'},
      {0},
  };
  exec_settings settings = {.gpu = sim_find_gpu(CLI_DEFAULT_GPU), .devices = 1, .atomics = true};
  for (int option; (option = getopt_long(argc, argv, "+:h", options, NULL)) != -1;) {
    int status = CLI_SUCCESS;
    switch (option) {
    case 'g': status = parse_gpu(&settings.gpu); break;
    case 'd': status = cli_number_option("exec", "devices", 1, 8, &settings.devices); break;
    case 'a': settings.atomics = false; break;
    case 'f': settings.no_flush = true; break;
    case 'r': status = parse_number("seed", 0, &settings.seed); break;
    case 'i': status = parse_number("max-instructions", 1, &settings.max_instructions); break;
    case 's': settings.stats = true; break;
    case 'h': return print_help();
    default: return cli_option_error(option, argv);
    }
    if (status != CLI_SUCCESS)
      return status;
  }
  if (optind == argc)
    return cli_usage_error("exec", "no program given");
  if (!exec_export_settings(&settings))
    return cli_error("cannot set the environment: %s", strerror(errno));
  cli_check_bundled_code(argv[optind], settings.gpu);
  return cli_become(argv + optind, "libhcprintf-standin.so");
}
