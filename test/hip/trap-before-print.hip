// On gfx11, LLVM 22 dies on a call in a block that follows a trap, unless the pass steps round it.
// RUN: %if full %{ %{hip6-gfx1100} %{ours} %s -o %t && %{exec-gfx1100} %t | FileCheck %s %}
// RUN: %{hip6-gfx1100} %{ours} -fgpu-rdc %s -o %t && %{exec-gfx1100} %t | FileCheck %s
// RUN: %if full %{ env HCPRINTF_OPTIONS=inline=always %{hip6-gfx1100} %{ours} %s -o %t %}
// RUN: %if full %{ %{exec-gfx1100} %t | FileCheck %s %}
#include "program.h"

__global__ void kernel(int n) {
  if (n == 1)
    __builtin_trap();
  printf("first %d\n", n);
  printf("second %d\n", n);
}
// CHECK:      first 2
// CHECK-NEXT: second 2

int main() {
  kernel<<<1, 1>>>(2);
  finish();
}
