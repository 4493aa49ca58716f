// host=own under the strict listener and the check of memory order. However many waves there are,
// and however few packets, no atomic and no interrupt crosses to the host.
// DEFINE: %{quiet} = --stat 'system-scope atomics=0' --stat interrupts=0
// RUN: %{everywhere} --options=host=own --options='host=own;inline=always' %s \
// RUN:   -- --arg str:%%s:%%d --seeds 1 %{quiet} \
// RUN:   -- --arg str:%%s:%%d --seeds 2 --grid 24 --block 3 --packets 2 --stat 'peak packets=2' %{quiet}
#include "mini.h"

KERNEL void kernel(const char *format) {
  char whole[8] = {};
  for (int i = 0; i < 5; ++i)
    whole[i] = format[i];
  whole[5] = '\n';
  int length = printf("block %u lane %u: %s\n", BLOCK, LANE,
                      &"a string that takes more than the seven words of one round trip"[LANE]);
  printf(whole, "length", length + 1000 * (BLOCK * 3 + LANE));
}
