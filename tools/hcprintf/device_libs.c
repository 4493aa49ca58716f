// Clang stops if it lacks the libraries, and no flag makes them optional. So they are tried first.
#include "hcprintf/device_libs.h"

#include "hcprintf/cli.h"
#include "hcprintf/compiler.h"
#include "hcprintf/process.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define GPU_LIBRARY "/oclc_isa_version_"

// It takes a function from each library, and reaches the back end: that is where libraries of
// another LLVM fail, if they can be read at all.
static const char probe[] =
    "extern \"C\" __attribute__((device)) float __ocml_tanh_f32(float);"
    "extern \"C\" __attribute__((device)) __SIZE_TYPE__ __ockl_get_global_id(unsigned);"
    "__attribute__((global)) void kernel(float *p) {"
    "  p[__ockl_get_global_id(0)] = __ocml_tanh_f32(*p); }";

// `mode` is -S, or -### to see the command and run nothing.
static bool compile_probe(const char *compiler, char *const *flags, const char *mode,
                          cli_process *reply) {
  const char *target = "--offload-arch=" CLI_DEFAULT_GPU;
  const char *ours[] = {CLI_HIP_DEVICE_FLAGS,
                        "--no-offload-arch=all",
                        target,
                        "-Werror=linker-warnings",
                        "-O1",
                        mode,
                        "-o",
                        "-",
                        "/dev/stdin",
                        NULL};
  size_t count = 0;
  while (flags[count])
    ++count;
  const char **command = cli_allocated(malloc((1 + count) * sizeof *command + sizeof ours));
  command[0] = compiler;
  memcpy((void *)(command + 1), (const void *)flags, count * sizeof *flags);
  memcpy((void *)(command + 1 + count), (const void *)ours, sizeof ours);
  bool compiles = cli_run_process(command, probe, CLI_DEFAULT_SECONDS, reply);
  free((void *)command);
  return compiles;
}

// The absolute folder of ocml.bc, or NULL. Clang quotes each word, and escapes ", $ and \ in it.
static char *folder_in(const char *commands) {
  const char *end = strstr(commands, "/ocml.bc\"");
  if (!end)
    return NULL;
  const char *start = end;
  while (start > commands + 2 && strncmp(start - 2, " \"", 2) != 0)
    --start;
  char *folder = cli_allocated(calloc((size_t)(end - start) + 1, 1));
  for (char *to = folder; start < end; ++start)
    *to++ = *(start += *start == '\\');
  char *absolute = realpath(folder, NULL);
  free(folder);
  return absolute;
}

static bool is_usable(const char *compiler, char *const *flags) {
  cli_process reply;
  bool compiles = compile_probe(compiler, flags, "-S", &reply);
  cli_free_process(&reply);
  return compiles;
}

static int is_config(const struct dirent *file) { return strncmp(file->d_name, "gfx", 3) == 0; }

// Which GPUs the build is for is not known here. Each that the libraries lack gets -nogpulib.
static void spare_other_gpus(const char *folder, const char *configs, cli_flag_printer *print) {
  struct dirent **files = NULL;
  int count = scandir(configs, &files, is_config, alphasort);
  for (int i = 0; i < count; ++i) {
    const char *number = files[i]->d_name + strlen("gfx");
    char *library =
        cli_format("%s" GPU_LIBRARY "%.*s.bc", folder, (int)strcspn(number, "."), number);
    char *config = cli_format("%s/%s", configs, files[i]->d_name);
    if (access(library, F_OK) != 0)
      print("--config=", config);
    free(config);
    free(library);
    free(files[i]);
  }
  free((void *)files);
}

void cli_choose_device_libs(const char *compiler, char *const *flags, const char *configs,
                            cli_flag_printer *print) {
  cli_process plan;
  char *folder = compile_probe(compiler, flags, "-###", &plan) ? folder_in(plan.err) : NULL;
  if (folder && is_usable(compiler, flags)) {
    // The folder is named, since the build's own flags or hipcc may lead to one that was not tried.
    print("--start-no-unused-arguments", "");
    print("--rocm-device-lib-path=", folder);
    print("--end-no-unused-arguments", "");
    if (strstr(plan.err, GPU_LIBRARY))
      spare_other_gpus(folder, configs, print);
  } else {
    print("-nogpulib", "");
  }
  free(folder);
  cli_free_process(&plan);
}
