// A failed assert prints on stderr, and then traps.
//
// RUN: %{everywhere} %s -- --arg i32:2 --check FAILS -- --arg i32:3 --check HOLDS --seeds 2
#include "check.h"

KERNEL void divide(int step) {
  printf("before\n");
  CHECK(9 % step == 0);
  printf("after\n");
}
// FAILS:      out: before
// FAILS-NEXT: err: demo.hip(7) in divide: check [9 % step == 0] is false
// FAILS-NEXT: err: hcprintf: error: {{.*}}s_trap{{.*}}
// FAILS-NEXT: exit: 1

// HOLDS:      out: before
// HOLDS-NEXT: out: after
// HOLDS-NEXT: exit: 0
