// A small kernel that takes every step of a protocol. The second print shows the first one's result.
#include "mini.h"

KERNEL void two_trips() {
  int count = printf("%u.%u: this line is too long for the seven words of one packet\n", BLOCK, LANE);
  printf("%u.%u: %d\n", BLOCK, LANE, count);
}
