#include "hcprintf/compiler.h"

#include "hcprintf/cli.h"
#include "hcprintf/process.h"

#include <llvm/Config/llvm-config.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define REBUILD "build hcprintf against that compiler's own LLVM (cmake -DLLVM_DIR=...)"

// Vendors put their name before this, as in "AMD clang version 19.0.0git (https://... roc-6.4.0)".
// hipcc writes a line of its own first.
static const char marker[] = "clang version ";

const char *cli_default_compiler(void) {
  static const char beside_llvm[] = HCPRINTF_LLVM_BIN "/clang++";
  return access(beside_llvm, X_OK) == 0 ? beside_llvm : "clang++";
}

static bool judge_version(const char *compiler, const char *reply, char **finding) {
  const char *line = strstr(reply, marker);
  if (!line) {
    *finding = cli_format("%s is not Clang: its --version says '%.*s'. Name clang++, amdclang++ or "
                          "hipcc with --cc.",
                          compiler, (int)strcspn(reply, "\n"), reply);
    return false;
  }
  long major = strtol(line + strlen(marker), NULL, 10);
  while (line > reply && line[-1] != '\n')
    --line;
  int length = (int)strcspn(line, "\n");
  if (major == LLVM_VERSION_MAJOR)
    *finding = cli_format("%s is %.*s", compiler, length, line);
  else
    *finding =
        cli_format("%s is Clang %ld, but this plugin is for LLVM %d and would crash it. It "
                   "calls itself '%.*s'. Use Clang %d, or, for Clang 18 or later, " REBUILD ".",
                   compiler, major, LLVM_VERSION_MAJOR, length, line, LLVM_VERSION_MAJOR);
  return major == LLVM_VERSION_MAJOR;
}

bool cli_check_version(const char *compiler, unsigned seconds, char **finding) {
  cli_process reply;
  bool right = false;
  if (cli_run_process((const char *[]){compiler, "--version", NULL}, "", seconds, &reply) ||
      *reply.out) {
    right = judge_version(compiler, reply.out, finding);
  } else {
    char *cause = cli_explain_process(&reply);
    *finding = cli_format("cannot run %s: %s. Name clang++, amdclang++ or hipcc with --cc.",
                          compiler, cause);
    free(cause);
  }
  cli_free_process(&reply);
  return right;
}

bool cli_check_loading(const char *compiler, const char *plugin, unsigned seconds, char **finding) {
  static const char source[] = "extern \"C\" __attribute__((device)) int printf(const char *, ...);"
                               "__attribute__((global)) void kernel(int n) { printf(\"%d\", n); }";
  char *flag = cli_format("-fpass-plugin=%s", plugin);
  const char *target = "--offload-arch=" CLI_DEFAULT_GPU; // Or hipcc would search for a GPU.
  // hipcc would take "-" for an option, and then leave out its own flags for a source file.
  const char *command[] = {compiler, CLI_DEVICE_ONLY_FLAGS, target, flag, "-O1",
                           "-S",     "-emit-llvm",          "-o",   "-",  "/dev/stdin",
                           NULL};
  cli_process reply;
  bool loads = cli_run_process(command, source, seconds, &reply);
  if (loads) {
    *finding = cli_format("%s loads the plugin", compiler);
  } else {
    char *cause = cli_explain_process(&reply);
    *finding =
        cli_format("%s cannot load the plugin, which is for LLVM " LLVM_VERSION_STRING
                   ": %s. Snapshots and vendors' builds differ within a version, so " REBUILD ".",
                   compiler, cause);
    free(cause);
  }
  cli_free_process(&reply);
  free(flag);
  return loads;
}
