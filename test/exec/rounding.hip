// A print that does not fire leaves the kernel's rounding as it is without the print. Here LLVM
// computes the products after the print, and fuses each with its subtraction.
//
// DEFINE: %{results} = %{hip-device} --offload-arch=gfx90a -O2 %s -o %t.hsaco $* && \
// DEFINE:   hcprintf run %t.hsaco --arg buf:192 --arg f32:0.1 --arg f32:10 --arg i32:1 --dump 0:f32
// RUN: results() { %{results}; }
// RUN: results -DPRINTS=0 > %t.plain
// RUN: results -DPRINTS=1 | diff - %t.plain
//
// The input shows the difference.
// RUN: results -DPRINTS=0 -ffp-contract=off > %t.unfused
// RUN: not cmp -s %t.unfused %t.plain
#include "mini.h"

enum { COUNT = 24 };

KERNEL void k(float *out, float a, float b, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    float products[COUNT], limited[COUNT];
#pragma unroll
    for (int i = 0; i < COUNT; ++i) {
      products[i] = (a + LANE + round) * (b + i);
      limited[i] = __builtin_fminf(products[i], b);
    }
    if (PRINTS && LANE + round == 99)
      printf("lane %u\n", LANE);
#pragma unroll
    for (int i = 0; i < COUNT; ++i) {
      out[(round * 64 + LANE) * COUNT + i] = products[i] - (float)(i + 1);
      if (round > 5)
        out[i] = limited[i];
    }
  }
}
