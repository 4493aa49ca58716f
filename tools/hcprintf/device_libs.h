// Decides whether a build keeps AMD's device libraries. It needs no LLVM, so that hcprintf_enable
// can decide in the same way where the command is not built.
#ifndef HCPRINTF_TOOLS_CLI_DEVICE_LIBS_H
#define HCPRINTF_TOOLS_CLI_DEVICE_LIBS_H

typedef void cli_flag_printer(const char *name, const char *value);

// Prints -nogpulib, or the flags for libraries that `compiler` can use when it is given `flags`,
// which end with NULL. `configs` is the folder that tools/package/no-device-libs.cmake writes.
void cli_choose_device_libs(const char *compiler, char *const *flags, const char *configs,
                            cli_flag_printer *print);

#endif
