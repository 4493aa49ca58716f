// A small kernel that takes every step of a protocol. The second print shows the first one's result.
#include "mini.h"

KERNEL void two_trips() {
  int count = printf("%u %u %u %u %u\n", BLOCK, LANE, BLOCK + 1, LANE + 2, BLOCK + 3);
  printf("%u.%u: %d\n", BLOCK, LANE, count);
}
