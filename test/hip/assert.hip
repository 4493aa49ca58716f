// HIP's own assert prints on stderr, for the one thread that fails it, and the program fails.
// RUN: %{hip5} %{ours} %s -o %t
// RUN: %{dies} %{exec-gfx90a} %t > %t.out 2> %t.err
// RUN: count 0 < %t.out && FileCheck %s --implicit-check-not=assertion < %t.err
// RUN: %if full %{ %{hip6-gfx1100} %{ours} %s -o %t %}
// RUN: %if full %{ %{dies} %{exec-gfx1100} %t > %t.out 2> %t.err %}
// RUN: %if full %{ count 0 < %t.out && FileCheck %s --implicit-check-not=assertion < %t.err %}
#include "program.h"

#include <cassert>

__global__ void kernel(unsigned n) {
  assert(threadIdx.x <= n);
  // CHECK: assert.hip:[[@LINE+1]]: void kernel(unsigned int): Device-side assertion `threadIdx.x % n != 7' failed.
  assert(threadIdx.x % n != 7);
}

int main() {
  flush_each_line();
  kernel<<<1, 10>>>(10);
  finish();
  puts("not reached");
}
