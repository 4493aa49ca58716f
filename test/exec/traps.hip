// traps=report says on stderr what trapped and where, once a wave, and then traps as before.
//
// DEFINE: %{bare} = -- --kernel bare --grid 2 --block 32 --seeds 2
// RUN: %{everywhere} --flags='-g -Xclang -fsanitize=array-bounds -Xclang -fsanitize-trap=array-bounds' \
// RUN:   --frontends=plain --options=traps=report %s %{bare} --check BARE \
// RUN:   -- --kernel bounds --block 5 --arg buf:16 --check BOUNDS --seeds 2 \
// RUN:   -- --kernel bounds --block 4 --arg buf:16 --check QUIET --seeds 1 \
// RUN:   -- --kernel asserts --check ASSERT --seeds 1
// RUN: %{everywhere} --deal --flags=-g --options=traps=report --options='traps=report;only=grid' \
// RUN:   %s %{bare} --check BARE -- --kernel bare --grid 2 --block 32 --null-buffer --check KEEP
// RUN: %{everywhere} --deal %s %{bare} --check KEEP
#include "check.h"

#line 100 "100%s.hip"
KERNEL void bare() {
  if (BLOCK == 1 && LANE >= 7)
    __builtin_trap();
}
// BARE:      err: 100%s.hip:102: trap in bare, block 1,0,0 thread 7,0,0
// BARE-NEXT: err: hcprintf: error: trap: {{.*}}
// BARE-NEXT: exit: 1

// KEEP:      err: hcprintf: error: trap: {{.*}}
// KEEP-NEXT: exit: 1

struct four {
  int items[4], after;
};

#line 200
KERNEL void bounds(four *out) { out->items[LANE] = 1; }
// BOUNDS:      err: 100%s.hip:200: ubsantrap 18 (index out of bounds) in bounds, block 0,0,0 thread 4,0,0
// BOUNDS-NEXT: err: hcprintf: error: trap: {{.*}}
// BOUNDS-NEXT: exit: 1

// QUIET: exit: 0

// An assert has said all that already.
KERNEL void asserts() { CHECK(LANE == 1); }
// ASSERT:      err: demo.hip(7) in asserts: check [LANE == 1] is false
// ASSERT-NEXT: err: hcprintf: error: trap: {{.*}}
// ASSERT-NEXT: exit: 1
