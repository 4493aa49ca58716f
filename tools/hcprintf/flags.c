// `hcprintf flags`: what to add to a clang command. hcprintf_enable does the same for CMake.
#include "hcprintf/cli.h"
#include "hcprintf/compiler.h"
#include "hcprintf/device_libs.h"
#include "hcprintf/encode.h"
#include "hcprintf/pass.h"
#include "hcprintf/process.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "usage: hcprintf flags [--cc COMPILER] [--[no-]device-libs] [NAME=VALUE]... [-- FLAGS]\n"
    "\n"
    "Prints the flags that make Clang use the plugin, as in: clang++ $(hcprintf flags) ...\n"
    "For a path with spaces, save the flags and pass @FILE. They keep AMD's math and other\n"
    "device libraries if the compiler, given FLAGS, finds some that it can use. Otherwise\n"
    "they hold -nogpulib.\n"
    "\n"
    "options:\n"
    "  --cc COMPILER     ask this clang++, amdclang++ or hipcc, and check that it can load the\n"
    "                    plugin (default: ask the Clang of the plugin's LLVM)\n"
    "  --device-libs     leave the device libraries to the compiler, without asking\n"
    "  --no-device-libs  print -nogpulib, without asking\n"
    "  -h, --help        show this help\n"
    "\n"
    "Each NAME=VALUE is an option of the pass. Those in HCPRINTF_OPTIONS come first. The first\n"
    "of several values is the default, and a PATTERN is the shell's.\n"
    "\n"
    "options of the pass that control=launch lets 'hcprintf with' choose again:\n"
    "  file=PATTERN[:LINE[-LINE]]     prints at this place; needs -gline-tables-only\n"
    "  function=PATTERN               prints in these functions\n"
    "  format=PATTERN                 prints with these formats\n"
    "  kernel=PATTERN                 prints that these kernels can reach\n"
    "  only=all|wave|block|grid|none  one thread of each prints; none: asserts and last words\n"
    "  block=X[,Y[,Z]]                these blocks; each is a number or a range, as in 0-3\n"
    "  thread=X[,Y[,Z]]               these threads of a block\n"
    "  index=N[-M]                    the threads with these flat indices in the grid\n"
    "  limit=N                        at most N lines from each print\n"
    "  prefix=PART,...                start lines with location, function, thread or clock\n"
    "\n"
    "other options of the pass:\n"
    "  control=fixed|launch           whether those above can be chosen again\n"
    "  host=hip|own                   own: libhcprintf-host.so prints, with no PCIe atomics\n"
    "  join=none|lines                keep together the prints that make one line\n"
    "  traps=keep|report              say where a thread traps\n"
    "  strip=none|prints|all          remove the prints, or the messages of asserts too\n"
    "  inline=auto|always|never       whether a print calls shared code\n"
    "  protocol=auto|stack|phase      speak only one of AMD's protocols\n"
    "  remarks=off|on                 say what becomes of each print\n"
    "  cpu=GPU, code-object=4|5|6     for IR that does not name them\n"
    "  whole-program=off|on           no other module will be linked with this one";

typedef enum device_libs { WHERE_USABLE, ALWAYS, NEVER } device_libs;

typedef struct request {
  const char *compiler;
  char *const *compiler_flags;
  device_libs libraries;
  char *options;
} request;

// A shell and Clang's response files both undo these escapes.
static void print_word(const char *name, const char *value) {
  fputs(name, stdout);
  for (; *value; ++value) {
    if (strchr(" \t\"#$&'()*;<>?[\\]`{|}", *value))
      putchar('\\');
    putchar(*value);
  }
}

static void print_leading_word(const char *name, const char *value) {
  print_word(name, value);
  putchar(' ');
}

static bool is_plugins_clang(const char *compiler) {
  char *finding;
  bool suits = cli_check_version(compiler, CLI_DEFAULT_SECONDS, &finding);
  free(finding);
  return suits;
}

// Only a Clang of the plugin's LLVM can load it, so that one stands in for an unknown compiler.
static bool print_device_libs(const request *self) {
  const char *compiler = self->compiler ? self->compiler : cli_default_compiler();
  if (self->libraries == ALWAYS)
    return true;
  if (self->libraries == NEVER || (!self->compiler && !is_plugins_clang(compiler))) {
    print_leading_word("-nogpulib", "");
    return true;
  }
  // hipcc reads the first variable, and Clang the second.
  const char *of_hipcc = getenv("DEVICE_LIB_PATH");
  if (of_hipcc)
    setenv("HIP_DEVICE_LIB_PATH", of_hipcc, false);
  char *configs = cli_find_library("no-device-libs");
  if (!configs)
    return false;
  cli_choose_device_libs(compiler, self->compiler_flags, configs, print_leading_word);
  free(configs);
  return true;
}

static void print_plugin(const char *plugin, char *options) {
  print_word("-fpass-plugin=", plugin);
  // This makes Clang 18 to 21 know the plugin's option, and ccache notice a new plugin.
  print_word(" -fplugin=", plugin);
  // A plain -mllvm would reach HIP's linker too. One flag an option keeps ';' out of makefiles.
  for (char *rest, *option = strtok_r(options, ";", &rest); option;
       option = strtok_r(NULL, ";", &rest)) {
    char *encoded = cli_encode_option(option);
    print_word(" -Xclang -mllvm -Xclang -hcprintf-options=", encoded);
    free(encoded);
  }
  putchar('\n');
}

static bool check_compiler(const char *compiler, const char *plugin) {
  char *finding;
  bool suits = cli_check_version(compiler, CLI_DEFAULT_SECONDS, &finding);
  if (suits) {
    free(finding);
    suits = cli_check_loading(compiler, plugin, CLI_DEFAULT_SECONDS, &finding);
  }
  if (!suits)
    cli_error("%s", finding);
  free(finding);
  return suits;
}

static int flags(const request *self) {
  char *plugin = cli_find_library("HCPrintf.so");
  bool done = plugin && (!self->compiler || check_compiler(self->compiler, plugin)) &&
              print_device_libs(self);
  if (done)
    print_plugin(plugin, self->options);
  free(plugin);
  return done ? CLI_SUCCESS : CLI_FAILURE;
}

int cli_flags(int argc, char **argv) {
  static const struct option long_options[] = {{"cc", required_argument, NULL, 'c'},
                                               {"device-libs", no_argument, NULL, 'd'},
                                               {"no-device-libs", no_argument, NULL, 'n'},
                                               {"help", no_argument, NULL, 'h'},
                                               {0}};
  int count = 1; // Of the words before the compiler's flags.
  while (count < argc && strcmp(argv[count], "--") != 0)
    ++count;
  request self = {.compiler_flags = argv + count + (count < argc)};
  for (int option; (option = getopt_long(count, argv, ":h", long_options, NULL)) != -1;) {
    switch (option) {
    case 'c': self.compiler = optarg; break;
    case 'd': self.libraries = ALWAYS; break;
    case 'n': self.libraries = NEVER; break;
    case 'h': puts(help); return CLI_SUCCESS;
    default: return cli_option_error(option, argv);
    }
  }
  const char *first = *self.compiler_flags;
  if (first && *first != '-')
    return cli_usage_error(argv[0], "expected a flag of the compiler after --, not '%s'", first);
  int status = cli_pass_options(count - optind, argv + optind, &self.options);
  if (status == CLI_SUCCESS)
    status = flags(&self);
  free(self.options);
  return status;
}
