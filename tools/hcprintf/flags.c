// `hcprintf flags`: what to add to a clang command. hcprintf_enable does the same for CMake.
#include "hcprintf/cli.h"
#include "hcprintf/compiler.h"
#include "hcprintf/pass.h"
#include "hcprintf/process.h"

#include <ctype.h>
#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char help[] =
    "usage: hcprintf flags [--cc COMPILER] [--device-libs] [NAME=VALUE]...\n"
    "\n"
    "Prints the flags that make Clang use the plugin, as in: clang++ $(hcprintf flags) ...\n"
    "Each NAME=VALUE is an option of the pass, such as prefix=location,thread. Those in\n"
    "HCPRINTF_OPTIONS come first. For a path with spaces, save the flags and pass @FILE.\n"
    "\n"
    "options:\n"
    "  --cc COMPILER  first check that this clang++, amdclang++ or hipcc can load the plugin\n"
    "  --device-libs  leave out -nogpulib, to keep ROCm's math and other device libraries\n"
    "  -h, --help     show this help";

// A shell and Clang's response files both undo these escapes.
static void print_flag(const char *name, const char *value) {
  fputs(name, stdout);
  for (; *value; ++value) {
    if (strchr(" \t\"#$&'()*;<>?[\\]`{|}", *value))
      putchar('\\');
    putchar(*value);
  }
}

// In valid options a blank is only padding, but $(...) would split the flag there.
static void remove_blanks(char *text) {
  char *kept = text;
  for (; *text; ++text)
    if (!isspace((unsigned char)*text))
      *kept++ = *text;
  *kept = '\0';
}

static void print_flags(const char *plugin, bool device_libs, char *options) {
  print_flag(device_libs ? "-fpass-plugin=" : "-nogpulib -fpass-plugin=", plugin);
  // This makes Clang 18 to 21 know the plugin's option, and ccache notice a new plugin.
  print_flag(" -fplugin=", plugin);
  remove_blanks(options);
  // A plain -mllvm would reach HIP's linker too. One flag an option keeps ';' out of makefiles.
  for (char *rest, *option = strtok_r(options, ";", &rest); option;
       option = strtok_r(NULL, ";", &rest))
    print_flag(" -Xclang -mllvm -Xclang -hcprintf-options=", option);
  putchar('\n');
}

static int check_compiler(const char *compiler, const char *plugin) {
  char *finding;
  bool suits = cli_check_version(compiler, CLI_DEFAULT_SECONDS, &finding);
  if (suits) {
    free(finding);
    suits = cli_check_loading(compiler, plugin, CLI_DEFAULT_SECONDS, &finding);
  }
  int status = suits ? CLI_SUCCESS : cli_error("%s", finding);
  free(finding);
  return status;
}

static int flags(const char *compiler, bool device_libs, char *options) {
  char *plugin = cli_find_library("HCPrintf.so");
  if (!plugin)
    return CLI_FAILURE;
  int status = compiler ? check_compiler(compiler, plugin) : CLI_SUCCESS;
  if (status == CLI_SUCCESS)
    print_flags(plugin, device_libs, options);
  free(plugin);
  return status;
}

int cli_flags(int argc, char **argv) {
  static const struct option long_options[] = {{"cc", required_argument, NULL, 'c'},
                                               {"device-libs", no_argument, NULL, 'd'},
                                               {"help", no_argument, NULL, 'h'},
                                               {0}};
  const char *compiler = NULL;
  bool device_libs = false;
  for (int option; (option = getopt_long(argc, argv, ":h", long_options, NULL)) != -1;) {
    switch (option) {
    case 'c': compiler = optarg; break;
    case 'd': device_libs = true; break;
    case 'h': puts(help); return CLI_SUCCESS;
    default: return cli_option_error(option, argv);
    }
  }
  char *options = NULL;
  int status = cli_pass_options(argc - optind, argv + optind, &options);
  if (status == CLI_SUCCESS)
    status = flags(compiler, device_libs, options);
  free(options);
  return status;
}
