// AMD's device libraries count across a block by exchanging values between lanes.
// REQUIRES: device-libs, full
// RUN: %{hip6-gfx90a} %{libraries} -fpass-plugin=%{plugin} %s -o %t
// RUN: %{exec-gfx90a} %t | FileCheck %s --match-full-lines
#include "program.h"

__global__ void vote(unsigned step) {
  unsigned thread = threadIdx.x;
  int count = __syncthreads_count(thread % step == 0);
  int all = __syncthreads_and(thread != 149), any = __syncthreads_or(thread == 149);
  if (thread == 70)
    printf("%d multiples, all %d, any %d\n", count, all != 0, any != 0);
}

int main() {
  vote<<<1, 192>>>(7); // CHECK: 28 multiples, all 0, any 1
  vote<<<1, 128>>>(3); // CHECK-NEXT: 43 multiples, all 1, any 0
  finish();
}
