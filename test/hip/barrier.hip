// __syncthreads links with no device libraries, and orders the prints of a block's waves.
// RUN: %if full %{ %{hip5} %{ours} %s -o %t %}
// RUN: %if full %{ %{exec-gfx90a} %t | FileCheck %s --match-full-lines %}
// RUN: %{hip6-gfx1201} %{ours} %s -o %t
// RUN: %{exec-gfx1201} %t | FileCheck %s --match-full-lines
#include "program.h"

__global__ void relay() {
  __shared__ unsigned previous;
  previous = 256;
  for (int speaker = 192; speaker >= 0; speaker -= 64) {
    __syncthreads();
    if (threadIdx.x == speaker) {
      printf("%d after %u\n", speaker, previous);
      previous = speaker;
    }
  }
}

int main() {
  relay<<<1, 256>>>();
  finish();
}

// CHECK:      192 after 256
// CHECK-NEXT: 128 after 192
// CHECK-NEXT: 64 after 128
// CHECK-NEXT: 0 after 64
