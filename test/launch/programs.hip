// One executable with -fgpu-rdc, and a shared library, under each way of loading them.
//
// DEFINE: %{compile} = env HCPRINTF_OPTIONS='control=launch;only=none' %{hip6-gfx90a} %{lean} \
// DEFINE:   -I%{root}/include %s
// RUN: %{compile} -DLIBRARY -fPIC -shared -o %t.so
// RUN: %{compile} -DOTHER_UNIT -fgpu-rdc -c -o %t.other.o
// RUN: %{compile} -fgpu-rdc -c -o %t.main.o
// DEFINE: %{link-program} = %{hip6-gfx90a} -nogpulib -fgpu-rdc --hip-link -x none %t.main.o %t.other.o %t.so
// RUN: %{link-program} -o %t
//
// RUN: %{exec} %t once 2>&1 | count 0
// RUN: printf '%%s\n' 'main 0' 'other unit 0' 'library 0' 'main 9' 'other unit 9' 'library 9' > %t.all
// RUN: for lazy in 0 1; do \
// RUN:   HIP_ENABLE_DEFERRED_LOADING=$lazy hcprintf with only=all -- %{exec} %t once 2>&1 | diff - %t.all; done
//
// A kernel reaches the prints of another unit.
// RUN: hcprintf with only=all kernel=in_program -- %{exec} %t once 2>&1 | diff - <(grep -v library %t.all)
// RUN: hcprintf inspect --json %t | jq -e '[.code_objects[].prints[] | [.function, .kernels]] | sort \
// RUN:   == [["elsewhere", ["in_program"]], ["in_program", ["in_program"]]]'
//
// Threads load code and call hcprintf_control at once, each on a device of its own.
// RUN: hcprintf with only=all -- timeout 60 hcprintf exec --devices 4 -- %t threads 2>&1 | sort \
// RUN:   | diff - <(printf '%%s\n' {main,'other unit',library}\ {0..3} | sort)
//
// Linked in, the library needs no command.
// RUN: %{link-program} %{host} -Wl,-rpath,%{build}/lib -o %t.linked
// RUN: %{exec} %t.linked steps 2>&1 | diff - <(printf '%%s 6\n' main 'other unit' library)
// RUN: HCPRINTF_CONTROL=only=all %{exec} %t.linked once 2>&1 | diff - %t.all
//
// RUN: %if full %{ env HCPRINTF_OPTIONS='control=launch;only=none' %{hip5} %{no-completion-action} %{lean} \
// RUN:   -I%{root}/include -DLIBRARY -DOTHER_UNIT -DPROGRAM %s -o %t.5 && \
// RUN:   hcprintf with -- %{exec} %t.5 steps 2>&1 | diff - <(printf '%%s 6\n' main 'other unit' library) %}
#include "lean.h"

#include <hcprintf/host.h>
#include <pthread.h>
#include <string.h>

#pragma weak hcprintf_control

__device__ void elsewhere(int n);
void launch_in_library(int n);

#ifdef LIBRARY
__global__ void in_library(int n) { printf("library %d\n", n); }

void launch_in_library(int n) { in_library<<<1, 1>>>(n); }
#endif

#ifdef OTHER_UNIT
__device__ void elsewhere(int n) { printf("other unit %d\n", n); }
#endif

#if defined(PROGRAM) || !(defined(LIBRARY) || defined(OTHER_UNIT))
__global__ void in_program(int n) {
  printf("main %d\n", n);
  elsewhere(n);
}

static void launch(int n) {
  in_program<<<1, 1>>>(n);
  launch_in_library(n);
}

static void control(const char *options) {
  if (hcprintf_control(options) != 0)
    exit(1);
}

static void *use_device(void *number) {
  MUST(hipSetDevice((int)(size_t)number));
  launch((int)(size_t)number);
  control(NULL);
  finish();
  return NULL;
}

static void launch_at_exit() {
  launch(9);
  finish();
}

int main(int, char **argv) {
  if (strcmp(argv[1], "once") == 0) {
    launch(0);
    atexit(launch_at_exit);
  } else if (strcmp(argv[1], "steps") == 0) {
    for (int step = 4; step < 9; ++step) {
      control(step == 6 ? "only=all" : "");
      launch(step);
    }
  } else {
    pthread_t threads[4];
    for (size_t i = 0; i < 4; ++i)
      pthread_create(&threads[i], NULL, use_device, (void *)i);
    for (pthread_t thread : threads)
      pthread_join(thread, NULL);
  }
  finish();
}
#endif
