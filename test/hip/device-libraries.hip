// With AMD's device libraries linked too, the prints are ours and the math is theirs. With Clang's
// own lowering, the padded string would shift the arguments after it.
// REQUIRES: device-libs
// RUN: %{hip5} %{libraries} -fpass-plugin=%{plugin} %s -o %t
// RUN: %{exec-gfx90a} %t | FileCheck %s --match-full-lines
// RUN: %if full %{ %{hip6-gfx1100} %{libraries} -fpass-plugin=%{plugin} %s -o %t %}
// RUN: %if full %{ %{exec-gfx1100} %t | FileCheck %s --match-full-lines %}
#include "program.h"

__global__ void kernel(float x) {
  x += threadIdx.x;
  printf("%-20s %.3f %.3f\n", "tanh, cbrt:", tanhf(x), cbrtf(x));
}

int main() {
  kernel<<<1, 2>>>(1);
  finish();
}

// CHECK:      tanh, cbrt: 0.762 1.000
// CHECK-NEXT: tanh, cbrt: 0.964 1.260
