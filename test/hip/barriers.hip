// HIP 5's __syncthreads and __threadfence call __atomic_work_item_fence, which the plugin supplies.
// RUN: %{hip5} %{ours} %s -o %t
// RUN: %{exec-gfx90a} %t | FileCheck %s
// RUN: %{hip5} %{ours} --offload-device-only -S -emit-llvm %s -o - | FileCheck %s --check-prefix=IR
#include "program.h"

enum { THREADS = 256 };

extern "C" __global__ void sum() {
  __shared__ unsigned terms[THREADS];
  terms[threadIdx.x] = threadIdx.x + 1;
  __syncthreads();
  __threadfence();
  unsigned total = 0;
  for (unsigned term : terms)
    total += term;
  if (threadIdx.x == 0)
    printf("sum %u\n", total);
}
// CHECK: sum 32896

// IR-LABEL: define {{.*}} @sum(
// IR:       fence syncscope("workgroup") release
// IR-NEXT:  call void @llvm.amdgcn.s.barrier()
// IR:       fence syncscope("agent") seq_cst

int main() {
  sum<<<1, THREADS>>>();
  return hipDeviceSynchronize();
}
