// Run-time formats that differ between the lanes of a wave, in each kind of memory.
// RUN: %{both} %s -- --arg i32:3 --arg buf:1024 --block 34 --seeds 2
#include "Inputs/expect.h"

// Lanes get one of five formats. Some are the start of another, and some differ only at the end.
NOINLINE const char *compose(char *to) {
  const char *const formats[] = {"%u %s\n", "%u %s\n\n", "%2$5s %1$#b a\n", "%2$5s %1$#b b\n",
                                 "\n"};
  const char *from = formats[LANE % 5];
  for (char *at = to; (*at = *from); ++at)
    ++from;
  return to;
}

KERNEL void lanes_differ(int n, char *global) {
  char stack[20];
  // One address, with different bytes in each lane.
  SHOW(compose(stack), LANE + n, "stack");
  // A different address in each lane, with the same bytes in many.
  SHOW(compose(global + 20 * LANE), LANE + n, "global");
  SHOW(hide(LANE & 1 ? stack : global + 20 * LANE), LANE, "either");
}
