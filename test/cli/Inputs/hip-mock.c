// A HIP runtime with two GPUs, which misbehaves at the launch as $MOCK says.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int is(const char *mode) {
  const char *chosen = getenv("MOCK");
  return chosen && strcmp(chosen, mode) == 0;
}

const char *hipGetErrorName(void) { return "hipErrorMock"; }
int hipInit(void) { return 0; }
int hipModuleLoad(void) { return is("old"); }
int hipModuleGetFunction(void) { return 0; }
int hipModuleLaunchKernel(void) { return is("refuse"); }

int hipRuntimeGetVersion(int *version) {
  *version = 70226015;
  return 0;
}

int hipGetDeviceCount(int *count) {
  if (is("broken"))
    raise(SIGKILL);
  *count = is("none") ? 0 : 2;
  return 0;
}

int hipGetDeviceProperties(char *properties) {
  enum { ARCH_NAME_OFFSET = 396 };
  sprintf(properties, "Mock gfx");
  sprintf(properties + ARCH_NAME_OFFSET, "gfx803:xnack-");
  return 0;
}

int hipStreamSynchronize(void) {
  puts("block 0 thread 1: 0 0.25");
  if (is("repeat"))
    puts("block 0 thread 1: 0 0.25");
  if (is("hang") && !getenv("HCPRINTF_CONTROL")) // Not again under `hcprintf with`.
    pause();
  return is("fault");
}
