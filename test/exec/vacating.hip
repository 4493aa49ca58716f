// Values that are moved out of the calls' registers come back, whether or not their lane prints.
//
// RUN: %{everywhere} --levels=2 --options=inline=never %s -- --block 64 --arg i32:3 --seeds 1
//
// Six are moved.
// DEFINE: %{moved} = %{hip-device} --offload-arch=gfx90a -O2 -S -emit-llvm -o - %s
// DEFINE: %{count} = sed -n '/^define.*@k(/,/^}/p' | awk '/asm sideeffect "", "v"/ { n++ } \
// DEFINE:   END { print n / 2 }'
// RUN: export HCPRINTF_OPTIONS=inline=never
// RUN: %{moved} | %{count} | grep -x 6
//
// None is where there are few, where all lanes share them, or where there is no call.
// RUN: %{moved} -DCOUNT=8 | %{count} | grep -x 0
// RUN: %{moved} -DSEED=BLOCK | %{count} | grep -x 0
// RUN: %{moved} -DSEED='(LANE / 64)' | %{count} | grep -x 0
// RUN: HCPRINTF_OPTIONS=inline=always %{moved} | %{count} | grep -x 0
#include "mini.h"

#ifndef COUNT
#define COUNT 24
#endif
#ifndef SEED
#define SEED LANE
#endif

// Every sum and product is exact.
KERNEL void k(int rounds) {
  for (int round = 0; round < rounds; ++round) {
    float x[COUNT], sum = 0, weighted = 0;
#pragma unroll
    for (int i = 0; i < COUNT; ++i)
      sum += x[i] = (SEED + round) * (i + 3) % 17 + 0.5f;
    if ((int)sum % 3 == 0)
      printf("%u: sum %g\n", LANE, sum);
#pragma unroll
    for (int i = 0; i < COUNT; ++i)
      weighted += x[i] * (i + 1);
    printf("%u: weighted %g\n", LANE, weighted);
  }
}
