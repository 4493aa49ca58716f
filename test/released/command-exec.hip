// Every flag of `hcprintf exec` in release 0.1.0, its exit codes, and the names of its counts.
// REQUIRES: hip, rocm6
// DEFINE: %{exits} = %{root}/test/cli/Inputs/exits-with.sh
// RUN: clang++ -x hip -O1 -w --offload-arch=gfx90a --rocm-path=/usr -nogpuinc \
// RUN:   $(hcprintf flags) -L%{rocm6}/lib -Wl,-rpath,%{rocm6}/lib -lamdhip64 %s -o %t
//
// RUN: %{exits} 40 hcprintf exec --seed 3 --stats -- %t | FileCheck %s --match-full-lines
// CHECK: gfx90a:{{.*}}
// CHECK: printed 7
// CHECK: kernels: 1
// CHECK: waves: 1
// CHECK: round trips: 1
// CHECK: system-scope atomics: [[#]]
// CHECK: instructions: [[#]]
// CHECK: instructions waiting aside: [[#]]
// RUN: %{exits} 41 hcprintf exec --no-atomics -- %t
// RUN: hcprintf exec --gpu gfx1201 -- %t name | grep -x gfx1201
// RUN: for gpu in gfx90a gfx942 gfx1100; do hcprintf exec --gpu $gpu -- true; done
//
// RUN: %{exits} 127 hcprintf exec -- %t.absent
// RUN: %{exits} 126 hcprintf exec -- %s
// RUN: %{exits} 2 hcprintf exec --gpu nothing -- %t
// RUN: %{exits} 2 hcprintf exec
#include "../hip/Inputs/lean.h"

__global__ void print(int n) { printf("printed %d\n", n); }

int main(int argc, char **) {
  hipDeviceProp_t properties;
  if (hipGetDeviceProperties(&properties, 0) != hipSuccess)
    return 1;
  puts(properties.gcnArchName);
  if (argc > 1)
    return 0;
  print<<<1, 1>>>(7);
  return hipGetLastError() == hipSuccess && hipDeviceSynchronize() == hipSuccess ? 40 : 41;
}
