// Lanes branch, loop different numbers of times, leave early and send strings of different lengths.
// Every line names its thread, so that one that is lost, doubled or out of order shows.
//
// RUN: %{everywhere} --frontends=hip,plain %s \
// RUN:   -- --block 64 --stat 'extra trips=0' \
// RUN:   -- --block 2 --grid 2 --seeds 2 \
// RUN:   -- --block 37 --grid 2 --packets 2 --no-mailbox --seeds 2
#include "mini.h"

static DEV const char *tail(unsigned length) {
  static const char text[] =
      "zyxwvutsrqponmlkjihgfedcbaZYXWVUTSRQPONMLKJIHGFEDCBA9876543210"
      "the last hundred and thirty bytes, or as many of them as are asked for";
  return text + sizeof text - 1 - length;
}

static DEV __attribute__((noinline)) int report(unsigned thread, unsigned round) {
  return printf("%u: round %u of %s\n", thread, round, tail((thread * 7 + round * 29) % 131));
}

KERNEL void diverge() {
  unsigned thread = BLOCK * 1000 + LANE;
  int count = LANE % 2 ? printf("%u: odd\n", thread) : printf("%u: even, %f\n", thread, LANE * 0.5);
  if (LANE % 8 == 0) // The first lane is among those that leave.
    return;
  for (unsigned round = 0; round < LANE % 4; ++round)
    count += report(thread, round);
  count += printf("%u: %s %u %s\n", thread, tail(LANE * 2), ~thread, tail(130 - LANE));
  if (LANE % 32 == 31 || LANE == 1)
    printf("%u: alone\n", thread);
  printf("%u: printed %d bytes\n", thread, count);
}
