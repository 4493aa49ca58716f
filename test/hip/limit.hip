// limit= counts over launches, and over the files that share a print. HIP's own assert is packed at
// -O0 too, so it takes a prefix and gives one message for all the threads that fail it.
//
// DEFINE: %{compile} = env HCPRINTF_OPTIONS='limit=3;prefix=function' %{hip6-gfx1100} %{ours} -Werror
// RUN: %{compile} -fgpu-rdc -DOTHER -c %s -o %t.o
// RUN: %{compile} -fgpu-rdc %s -x none %t.o -o %t
// RUN: %{exec-gfx1100} %t 2> %t.err | FileCheck %s --match-full-lines --implicit-check-not=shared
// RUN: grep -c 'limit=3 reached' %t.err | grep -x 1
//
// RUN: env HCPRINTF_OPTIONS='limit=1;prefix=thread' %{hip6-gfx1100} %{ours} -Werror -O0 -DASSERT %s -o %t \
// RUN:   -Xclang -fsanitize=pointer-overflow -Xclang -fsanitize-trap=pointer-overflow
// RUN: %{dies} %{exec-gfx1100} %t 2> %t.err
// RUN: FileCheck %s --check-prefix=ASSERT --implicit-check-not=assertion < %t.err
//
// An assert's site is its own line, although HIP's handler is weak and measures its strings.
// RUN: %if full %{ env HCPRINTF_OPTIONS=control=launch %{hip6-gfx1100} %{ours} -O0 -gline-tables-only -DASSERT %s \
// RUN:   --offload-device-only --no-gpu-bundle-output -o %t.hsaco %}
// RUN: %if full %{ hcprintf inspect %t.hsaco | grep 'assert at .*limit.hip:[0-9]* in kernel' %}
#include "program.h"

#include <cassert>

__device__ inline void shared(int n) { printf("shared %d\n", n); }
__device__ void elsewhere(int n);

#if defined(OTHER)
__device__ void elsewhere(int n) { shared(n); }
#elif defined(ASSERT)
// ASSERT: [block {{[0-9]}},0,0 thread {{[0-9]+}},0,0] {{.*}} assertion `n == 0' failed.
__global__ void kernel(int n) { assert(n == 0); }

int main() {
  kernel<<<4, 128>>>(1);
  finish();
}
#else
__global__ void kernel(int n) {
  shared(n);
  elsewhere(n + 1);
}

int main() {
  for (int n = 0; n < 6; n += 2)
    kernel<<<1, 1>>>(n);
  finish();
}
// CHECK:      [shared] shared 0
// CHECK-NEXT: [shared] shared 1
// CHECK-NEXT: [shared] shared 2
#endif
