// Each lane's prefix names that lane, and comes off its own result, whatever its digits.
// For glibc the source prints the prefix itself.
//
// RUN: %{everywhere} --options=prefix=thread %s -- --grid 2 --block 101 --seeds 2
#include "mini.h"

#ifdef HOST_REF
#define printf(...) (printf("[block %u,0,0 thread %u,0,0] ", BLOCK, LANE), printf(__VA_ARGS__))
#endif

KERNEL void named() {
  int count = LANE % 3 ? printf("%s\n", LANE % 2 ? "odd" : "even") : printf("%u\n", LANE);
  printf("%d bytes\n", count);
}
