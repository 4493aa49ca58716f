// Loops around a print count as they did before the pass gave their counters flags: up to the end of
// their type, past the other signedness's end, and round it where the source lets them wrap.
//
// RUN: %{everywhere} --levels=2 %s \
// RUN:   -- --arg i32:2147483645 --arg i32:2147483647 --arg u32:0 --seeds 1 \
// RUN:   -- --arg i32:-2 --arg i32:2 --arg u32:0 --seeds 1 \
// RUN:   -- --arg i32:-2 --arg i32:2 --arg u32:2147483648 --seeds 1
#include "mini.h"

// Were a counter wrongly said not to wrap, LLVM would step these wide values in its place.
#define STEP(i)                                                                                    \
  printf("step\n"), as_signed = as_signed * 3 + (long)(int)(i) * 12 + start,                       \
                    as_unsigned = as_unsigned * 3 + (u64)(unsigned)(i) * 12 + start

KERNEL void k(int start, int end, unsigned shift) {
  u64 as_signed = 0, as_unsigned = 0;
  for (int i = start; i < end; ++i)
    STEP(i);
  for (unsigned i = start + shift; i < end + shift; ++i)
    STEP(i);
  for (unsigned i = start + shift; i != end + shift; ++i)
    STEP(i);
  printf("%lx %lx\n", as_signed, as_unsigned);
}
