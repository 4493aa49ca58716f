// Waves fight over the packets, with as many resident as there are packets.
//
// RUN: %{everywhere} --targets=gfx90a,gfx1100 --levels=2 %s \
// RUN:   -- --kernel contend --grid 6 --block 2 --packets 3 --tag -2 --seeds 60
// RUN: %{everywhere} --deal --options=inline=never --options=inline=always --options=inline=auto %s \
// RUN:   -- --kernel contend --grid 6 --block 2 --packets 3 --tag -2 --seeds 8 \
// RUN:   -- --kernel hold --grid 64 --packets 32 --seeds 2 --stat 'peak packets=32' \
// RUN:   -- --kernel hold --grid 40 --packets 35 --seeds 2 --stat 'peak packets=35' \
// RUN:   -- --kernel hold --grid 8 --packets 2 --tag -1 --protocol stack --stat 'tag wraps=2'
#include "mini.h"

KERNEL void contend() {
  for (unsigned round = 0; round <= (BLOCK + LANE) % 2; ++round)
    printf("%u.%u: %u %s\n", BLOCK, LANE, round,
           (BLOCK + LANE) % 3 ? "" : "takes a second trip, too");
}

// A long message, so that every resident wave holds its packet at once.
KERNEL void hold() {
#define TEN(text) text text text text text text text text text text
  printf("%u " TEN(TEN("holds ")) "\n", BLOCK);
}
