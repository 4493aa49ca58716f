// With -fgpu-rdc two units each bring the runtime and the work-item functions, and a kernel's only
// print may be in another unit.
// DEFINE: %{units} = %{ours} -fgpu-rdc %s %S/Inputs/other-unit.hip -o %t
// RUN: %{hip5} %{no-completion-action} %{units}
// RUN: %{exec-gfx90a} %t | FileCheck %s --match-full-lines
// RUN: %if full %{ %{hip6-gfx1100} %{units} %}
// RUN: %if full %{ %{exec-gfx1100} %t | FileCheck %s --match-full-lines %}
#include "program.h"

__device__ void print_elsewhere(int n);

__global__ void silent_here(int n) { print_elsewhere(n); }

__global__ void both(int n) {
  printf("this unit: %d in thread %u\n", n, (unsigned)threadIdx.x);
  print_elsewhere(n);
}

int main() {
  silent_here<<<1, 2>>>(3);
  both<<<1, 1>>>(4);
  finish();
}

// CHECK:      other unit: 3 in thread 0
// CHECK-NEXT: other unit: 3 in thread 1
// CHECK-NEXT: this unit: 4 in thread 0
// CHECK-NEXT: other unit: 4 in thread 0
