// Under `exec` too, a fault names the kernel and the line.
// REQUIRES: simulated
// RUN: %{hip6-gfx1100} %{lean} -gline-tables-only %s -o %t
// RUN: not --crash hcprintf exec --gpu gfx1100 -- %t 2>&1 | FileCheck %s
#include "lean.h"

// CHECK: trap: kernel void stop<3>(), wave 0 {{.*}} at {{[^,]*}}fault-line.hip:[[@LINE+1]]:
template <int N> __global__ void stop() { __builtin_trap(); }

int main() {
  stop<3><<<1, 1>>>();
  finish();
}
