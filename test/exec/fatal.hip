// A filter never hides why a kernel died: a print that only a trap, `abort` or s_endpgm can follow
// passes it. strip=prints still removes that print.
//
// DEFINE: %{launch} = --grid 2 --block 8 --seeds 2 --arg
// RUN: %{everywhere} --targets=gfx90a --frontends=hip,plain --options='only=grid;block=0;thread=0' %s \
// RUN:   -- %{launch} i32:1 --check TRAP,WHO,DIES -- %{launch} i32:2 --check ABORT,WHO,DIES \
// RUN:   -- %{launch} i32:3 --check ENDS -- %{launch} i32:4 --check HELPER,WHO,DIES \
// RUN:   -- %{launch} i32:5 --check QUIET
// RUN: %{everywhere} --targets=gfx1100 --levels=2 --options=only=wave --options=only=block --deal %s \
// RUN:   -- %{launch} i32:2 --check ABORT,WHO,DIES
// RUN: %{everywhere} --targets=gfx90a --options=strip=prints %s -- %{launch} i32:1 --check DIES --stat pops=0
#include "mini.h"

EXTERN_C DEV __attribute__((noinline)) void abort() { __builtin_trap(); }

static DEV __attribute__((noinline)) void report() { printf("helper %u\n", LANE); }

KERNEL void k(int how) {
  if (BLOCK != 1 || LANE < 6)
    return;
  if (how == 1 && LANE == 6) {
    for (int i = 0; i < 2 * how; ++i)
      printf("item %d\n", i);
    __builtin_trap();
  }
  if (how == 2) {
    printf("abort %u\n", LANE);
    abort();
  }
  if (how == 3) {
    printf("end %u\n", LANE);
    if (LANE & 1)
      __builtin_amdgcn_endpgm();
    else
      __asm__ volatile("\n S_ENDPGM");
  }
  if (how == 4) {
    report();
    abort();
  }
  if (how == 5) {
    printf("may go on\n");
    if (LANE == 100)
      abort();
  }
}
// TRAP:        out: item 0
// TRAP-NEXT:   out: item 1
// ABORT:       out: abort 6
// ABORT-NEXT:  out: abort 7
// HELPER:      out: helper 6
// HELPER-NEXT: out: helper 7
// WHO-NEXT:    err: ?:?: trap in k, block 1,0,0 thread 6,0,0
// DIES:        err: hcprintf: error: trap: {{.*}}
// DIES-NEXT:   exit: 1
// ENDS:        out: end 6
// ENDS-NEXT:   out: end 7
// ENDS-NEXT:   exit: 0
// QUIET:       exit: 0
