// `hcprintf lower`: the pass without a plugin, through the public C API.
#include "hcprintf/cli.h"
#include "hcprintf/module.h"
#include "hcprintf/pass.h"

#include <getopt.h>
#include <llvm-c/Core.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char help[] =
    "usage: hcprintf lower IN -o OUT [-S] [NAME=VALUE]...\n"
    "\n"
    "Lowers the prints in LLVM bitcode or text IR, for frontends that cannot load a plugin.\n"
    "- is standard input or output. A failure leaves OUT as it was. Each NAME=VALUE is an\n"
    "option of the pass, such as cpu=gfx90a. Those in HCPRINTF_OPTIONS come first.\n"
    "\n"
    "options:\n"
    "  -o, --output OUT  where to write the module\n"
    "  -S, --text        write text IR; the default for a terminal or a name that ends in .ll\n"
    "  -h, --help        show this help";

static bool wants_text(const char *output) {
  if (strcmp(output, "-") == 0)
    return isatty(STDOUT_FILENO);
  const char *extension = strrchr(output, '.');
  return extension && strcmp(extension, ".ll") == 0;
}

static int lower(const char *input, const char *output, bool as_text, const char *options) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = cli_read_module(context, input);
  void *name = (void *)cli_input_name(input);
  bool done = module &&
              hcprintf_lower(module, options, cli_print_diagnostic, name) != HCPRINTF_FAILED &&
              cli_write_module(module, output, as_text);
  LLVMContextDispose(context); // And its module.
  return done ? CLI_SUCCESS : CLI_FAILURE;
}

int cli_lower(int argc, char **argv) {
  static const struct option long_options[] = {{"output", required_argument, NULL, 'o'},
                                               {"text", no_argument, NULL, 'S'},
                                               {"help", no_argument, NULL, 'h'},
                                               {0}};
  const char *output = NULL;
  bool as_text = false;
  for (int option; (option = getopt_long(argc, argv, ":o:Sh", long_options, NULL)) != -1;) {
    switch (option) {
    case 'o': output = optarg; break;
    case 'S': as_text = true; break;
    case 'h': puts(help); return CLI_SUCCESS;
    default: return cli_option_error(option, argv);
    }
  }
  if (optind == argc)
    return cli_usage_error(argv[0], "no input file given");
  if (!output)
    return cli_usage_error(argv[0], "no output given; pass -o OUT, or -o - for standard output");
  for (int i = optind + 1; i < argc; ++i)
    if (*argv[i] && !strchr(argv[i], '='))
      return cli_usage_error(argv[0], "expected NAME=VALUE after the input, not '%s'", argv[i]);
  char *options = NULL;
  int status = cli_pass_options(argc - optind - 1, argv + optind + 1, &options);
  if (status == CLI_SUCCESS)
    status = lower(argv[optind], output, as_text || wants_text(output), options);
  free(options);
  return status;
}
