// `hcprintf lower`: the pass without a plugin, through the public C API.
#include "hcprintf/cli.h"
#include "hcprintf/module.h"
#include "hcprintf/pass.h"

#include <getopt.h>
#include <llvm-c/Core.h>
#include <llvm-c/Transforms/PassBuilder.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char help[] =
    "usage: hcprintf lower IN -o OUT [-S] [--no-inline] [--fatal-warnings] [NAME=VALUE]...\n"
    "\n"
    "Lowers the prints in LLVM bitcode or text IR, for frontends that cannot load a plugin.\n"
    "LLVM's inliner runs first, as it does before the plugin, so that a format which passes\n"
    "through a helper is a constant. - is standard input or output. A failure leaves OUT as it\n"
    "was. Each NAME=VALUE is an option of the pass, such as cpu=gfx90a; 'hcprintf flags --help'\n"
    "lists them. Those in HCPRINTF_OPTIONS come first.\n"
    "\n"
    "options:\n"
    "  -o, --output OUT  where to write the module\n"
    "  -S, --text        write text IR; the default for a terminal or a name that ends in .ll\n"
    "  --no-inline       inline only what is marked alwaysinline, as at -O0\n"
    "  --fatal-warnings  fail after a warning, and write nothing\n"
    "  -h, --help        show this help";

// The part of LLVM's pipeline that brings constants to a print. What needs to know the GPU is left
// to the optimiser that the frontend runs.
#define SIMPLIFY "function(sroa,instcombine<no-verify-fixpoint>,simplifycfg)"
static const char inline_helpers[] = "always-inline," SIMPLIFY ",ipsccp,cgscc(inline," SIMPLIFY ")";

typedef struct request {
  const char *input, *output, *pipeline;
  char *options;
  bool as_text, fatal_warnings;
  bool has_failed;
} request;

static bool wants_text(const char *output) {
  if (strcmp(output, "-") == 0)
    return isatty(STDOUT_FILENO);
  const char *extension = strrchr(output, '.');
  return extension && strcmp(extension, ".ll") == 0;
}

static void report(const hcprintf_diagnostic *diagnostic, void *context) {
  request *self = context;
  hcprintf_diagnostic shown = *diagnostic;
  if (self->fatal_warnings && shown.severity == HCPRINTF_WARNING)
    shown.severity = HCPRINTF_ERROR;
  self->has_failed |= shown.severity == HCPRINTF_ERROR;
  cli_print_diagnostic(&shown, (void *)cli_input_name(self->input));
}

// The library passes over other targets in silence, since a compiler gives it the host's module too.
static void warn_of_other_target(request *self, LLVMModuleRef module) {
  const char *triple = LLVMGetTarget(module);
  LLVMValueRef print = LLVMGetNamedFunction(module, "printf");
  char *message = NULL;
  if (!*triple && print && LLVMIsDeclaration(print) && LLVMGetFirstUse(print))
    message = cli_format("left as it is: the module names no target; name the GPU, as in "
                         "cpu=" CLI_DEFAULT_GPU);
  else if (*triple && strncmp(triple, "amdg", strlen("amdg")) != 0 && !strstr(triple, "-amdhsa"))
    message = cli_format("left as it is: the module is for %s, not for an AMD GPU; compile it for "
                         "amdgcn-amd-amdhsa, or HIP with --offload-device-only",
                         triple);
  if (message)
    report(&(hcprintf_diagnostic){.severity = HCPRINTF_WARNING, .message = message}, self);
  free(message);
}

static void run_pipeline(LLVMModuleRef module, const char *pipeline) {
  LLVMPassBuilderOptionsRef settings = LLVMCreatePassBuilderOptions();
  if (LLVMRunPasses(module, pipeline, NULL, settings))
    abort(); // Only a misspelt pipeline fails.
  LLVMDisposePassBuilderOptions(settings);
}

// The plugin's two halves, with the inliner between them.
static bool lower_module(request *self, LLVMModuleRef module) {
  hcprintf_result captured = hcprintf_capture(module, self->options, report, self);
  if (captured == HCPRINTF_FAILED)
    return false;
  if (captured == HCPRINTF_CHANGED)
    run_pipeline(module, self->pipeline);
  if (hcprintf_lower(module, self->options, report, self) == HCPRINTF_UNCHANGED)
    warn_of_other_target(self, module);
  return !self->has_failed;
}

static int lower(request *self) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = cli_read_module(context, self->input);
  bool done = module && lower_module(self, module) &&
              cli_write_module(module, self->output, self->as_text || wants_text(self->output));
  LLVMContextDispose(context); // And its module.
  return done ? CLI_SUCCESS : CLI_FAILURE;
}

int cli_lower(int argc, char **argv) {
  static const struct option long_options[] = {
      {"output", required_argument, NULL, 'o'}, {"text", no_argument, NULL, 'S'},
      {"no-inline", no_argument, NULL, 'n'},    {"fatal-warnings", no_argument, NULL, 'w'},
      {"help", no_argument, NULL, 'h'},         {0}};
  request self = {.pipeline = inline_helpers};
  for (int option; (option = getopt_long(argc, argv, ":o:Sh", long_options, NULL)) != -1;) {
    switch (option) {
    case 'o': self.output = optarg; break;
    case 'S': self.as_text = true; break;
    case 'n': self.pipeline = "always-inline"; break;
    case 'w': self.fatal_warnings = true; break;
    case 'h': puts(help); return CLI_SUCCESS;
    default: return cli_option_error(option, argv);
    }
  }
  if (optind == argc)
    return cli_usage_error(argv[0], "no input file given");
  if (!self.output)
    return cli_usage_error(argv[0], "no output given; pass -o OUT, or -o - for standard output");
  for (int i = optind + 1; i < argc; ++i)
    if (*argv[i] && !strchr(argv[i], '='))
      return cli_usage_error(argv[0], "expected NAME=VALUE after the input, not '%s'", argv[i]);
  self.input = argv[optind];
  int status = cli_pass_options(argc - optind - 1, argv + optind + 1, &self.options);
  if (status == CLI_SUCCESS)
    status = lower(&self);
  free(self.options);
  return status;
}
