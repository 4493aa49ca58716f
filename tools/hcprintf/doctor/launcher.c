// Loads whichever HIP runtime the machine has, and launches the probe with it.
//
// This is a program of its own, and not a fork of the command, because a runtime brings an LLVM
// and a C++ library that may clash with the command's. It needs no HIP header, and uses only calls
// whose ABI has been the same since HIP 5.
#include "hcprintf/doctor/launcher.h"

#include "hcprintf/doctor/probe.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { OLDEST_MAJOR = 5, NEWEST_MAJOR = 20 };

static void *runtime;

// What a runtime does at exit is not the probe's business, and may crash or wait for a kernel.
static _Noreturn void finish(int code) {
  fflush(stdout);
  _exit(code);
}

static _Noreturn void fail(int code, const char *what, const char *why) {
  fprintf(stderr, "%s: %s\n", what, why);
  finish(code);
}

// A library that is there but does not load is a failure. The loader's message then starts with
// another name, or gives another cause.
static void try_library(const char *path) {
  // NOLINTNEXTLINE(clang-analyzer-optin.taint.GenericTaint): ROCM_PATH is the user's own choice.
  runtime = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
  if (runtime)
    return;
  const char *cause = dlerror();
  if (strncmp(cause, path, strlen(path)) != 0 || !strstr(cause, "cannot open shared object file"))
    fail(LAUNCHER_FAILED, path, cause);
}

// Without a development package there is only the name with the version.
static void try_folder(const char *root, const char *folder) {
  char path[PATH_MAX];
  for (int major = NEWEST_MAJOR; !runtime && major >= OLDEST_MAJOR; --major) {
    snprintf(path, sizeof path, "%s%slibamdhip64.so.%d", root, folder, major);
    try_library(path);
  }
}

static void load_runtime(void) {
  const char *rocm = getenv("ROCM_PATH");
  try_folder(rocm && *rocm ? rocm : "/opt/rocm", "/lib/");
  try_folder("", "");
}

static void *find(const char *name) {
  void *function = dlsym(runtime, name);
  if (!function)
    fail(LAUNCHER_FAILED, name, "the runtime lacks this function");
  return function;
}

static void check(int failure, const char *name, int status) {
  if (status)
    fail(failure, name, ((const char *(*)(int))find("hipGetErrorName"))(status));
}

// Calls a HIP function with the given parameter types, and exits with `failure` if it fails.
#define CALL(failure, name, types, ...)                                                            \
  check(failure, #name, ((int(*) types)find(#name))(__VA_ARGS__))

// hipDeviceProp_t changes between releases. Each starts with the product's name, and has the
// target id further on, such as "gfx90a:sramecc+:xnack-".
static void describe_gpu(int count) {
  enum { NAME_BYTES = 256, ROOM = 16384 };
  static _Alignas(uint64_t) char properties[ROOM];
  CALL(LAUNCHER_FAILED, hipGetDeviceProperties, (void *, int), properties, 0);
  const char *target = memmem(properties + NAME_BYTES, ROOM - NAME_BYTES, "gfx", strlen("gfx"));
  if (!target)
    fail(LAUNCHER_FAILED, "hipGetDeviceProperties", "it names no target");
  printf("%s (%s)", target, properties);
  if (count > 1)
    printf(", the first of %d GPUs", count);
  printf("\n%.*s\n", (int)strcspn(target, ":"), target);
}

static void describe(void) {
  if (!runtime) {
    puts("found no HIP runtime (libamdhip64); set ROCM_PATH if there is one");
    return;
  }
  int version = 0, count = 0;
  struct link_map *library;
  dlinfo(runtime, RTLD_DI_LINKMAP, &library);
  int status = ((int (*)(int *))find("hipGetDeviceCount"))(&count);
  // Some releases answer only where there is a GPU.
  if (((int (*)(int *))find("hipRuntimeGetVersion"))(&version) == 0)
    printf("HIP %d.%d.%d, ", version / 10000000, version / 100000 % 100, version % 100000);
  printf("%s, finds ", library->l_name);
  if (status == 0 && count > 0)
    describe_gpu(count);
  else
    printf("no GPU (%s)\n", ((const char *(*)(int))find("hipGetErrorName"))(status));
}

static void launch(const char *file, unsigned blocks) {
  void *module, *kernel;
  // A time limit or a crash must not lose the lines that came before it.
  setvbuf(stdout, NULL, _IOLBF, 0);
  CALL(LAUNCHER_FAILED, hipInit, (unsigned), 0);
  CALL(LAUNCHER_NOT_LOADED, hipModuleLoad, (void **, const char *), &module, file);
  CALL(LAUNCHER_NOT_LOADED, hipModuleGetFunction, (void **, void *, const char *), &kernel, module,
       PROBE_KERNEL);
  CALL(LAUNCHER_REFUSED, hipModuleLaunchKernel,
       (void *, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, void *,
        void **, void **),
       kernel, blocks, 1, 1, PROBE_BLOCK_THREADS, 1, 1, 0, NULL, (void *[]){NULL}, NULL);
  CALL(LAUNCHER_FAILED, hipStreamSynchronize, (void *), NULL);
}

int main(int argc, char **argv) {
  if (argc != 1 && argc != 3)
    fail(LAUNCHER_FAILED, argv[0], "this is a part of 'hcprintf doctor'");
  if (argc == 3)
    setenv("AMD_LOG_LEVEL", "1", true); // HIP gives its reasons only in its log.
  else
    unsetenv("AMD_LOG_LEVEL");
  load_runtime();
  if (argc == 1)
    describe();
  else if (runtime)
    launch(argv[1], (unsigned)strtoul(argv[2], NULL, 10));
  else
    fail(LAUNCHER_FAILED, "libamdhip64", "not found");
  finish(EXIT_SUCCESS);
}
