// One program, built in the ways that change which passes run and when.
// DEFINE: %{check} = FileCheck %s --match-full-lines --implicit-check-not={{.}}
// RUN: %{hip5} %{ours} -O0 %s -o %t
// RUN: %{exec-gfx90a} %t | %{check}
// RUN: %if full %{ %{hip6-gfx1100} %{ours} -O0 -g %s -o %t %}
// RUN: %if full %{ %{exec-gfx1100} %t | %{check} %}
// RUN: %if full %{ %{hip6-gfx942} %{ours} -O3 -g %s -o %t %}
// RUN: %if full %{ %{exec-gfx942} %t | %{check} %}
// RUN: %if full %{ %{hip5} %{ours} -foffload-lto %s -o %t %}
// RUN: %if full %{ %{exec-gfx90a} %t | %{check} %}
// RUN: %{hip6-gfx1201} %{ours} -foffload-lto %s -o %t
// RUN: %{exec-gfx1201} %t | %{check}
#include "program.h"

#include <cassert>

__device__ void say(const char *format, const char *name, int value) {
  printf(format, name, value);
}

__device__ __attribute__((noinline)) void report(int thread) {
  assert(thread < 4);
  say("%-6s %d\n", thread % 2 ? "odd" : "even", thread);
}

__global__ void kernel() { report(blockIdx.x * blockDim.x + threadIdx.x); }

int main() {
  kernel<<<2, 2>>>();
  finish();
  puts("done");
}

// CHECK-DAG:  even   0
// CHECK-DAG:  odd    1
// CHECK-DAG:  even   2
// CHECK-DAG:  odd    3
// CHECK:      done
