// Checks a user's compiler against the plugin: Clang under any name, or a wrapper such as hipcc.
#ifndef HCPRINTF_TOOLS_CLI_COMPILER_H
#define HCPRINTF_TOOLS_CLI_COMPILER_H

#include <stdbool.h>

// Makes any of them compile HIP for the GPU alone, without HIP's headers.
#define CLI_HIP_DEVICE_FLAGS                                                                       \
  "-x", "hip", "--offload-device-only", "--no-gpu-bundle-output", "-nogpuinc",                     \
      "-fno-crash-diagnostics", "-fno-color-diagnostics"
// The same, with nothing from a ROCm installation.
#define CLI_DEVICE_ONLY_FLAGS CLI_HIP_DEVICE_FLAGS, "-nogpulib"

// The Clang of the LLVM that hcprintf was built for, if that is still there.
const char *cli_default_compiler(void);

// Each of these runs the compiler, and leaves one line in `finding` for the caller to free: what it
// found, or what is wrong and the remedy.

// Whether it is a Clang of the plugin's major version.
bool cli_check_version(const char *compiler, unsigned seconds, char **finding);
// Whether it loads the plugin, and survives the lowering of a print. The right version is not
// enough: vendors ship snapshots from between releases, and may leave out plugin support.
bool cli_check_loading(const char *compiler, const char *plugin, unsigned seconds, char **finding);

#endif
