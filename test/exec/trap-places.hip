// traps=report names the user's failing check, and not the function in which the trap stands.
//
// RUN: %{everywhere} --targets=gfx90a --frontends=plain --flags=-gline-tables-only --options=traps=report %s \
// RUN:   -- --kernel aborts --block 2 --arg i32:3 --seeds 1 --check ABORT,DIES \
// RUN:   -- --kernel shares --block 2 --arg i32:3 --seeds 1 --check SHARED,DIES \
// RUN:   -- --kernel indexes --block 8 --arg buf:16 --seeds 1 --check SYSTEM,DIES \
// RUN:   -- --kernel assembles --block 2 --seeds 1 --check ASSEMBLY,DIES \
// RUN:   -- --kernel chains --block 2 --seeds 1 --check CHAIN,DIES \
// RUN:   %if llvm19+ %{ -- --kernel explains --block 2 --seeds 1 --check REASON,DIES \
// RUN:     -- --kernel chooses --block 2 --seeds 1 --check CHOICE,DIES %}
#include "mini.h"

#line 10 "/usr/include/hip/functions.h"
DEV __attribute__((weak)) void abort() { __builtin_trap(); }

#line 20 "/usr/include/c++/v1/span"
struct span {
  int *items;
  unsigned size;
  DEV int &operator[](unsigned at) {
    if (at >= size)
      __builtin_trap();
    return items[at];
  }
};

#define REQUIRE(ok, fail) ((ok) ? (void)0 : fail())

#line 100 "app.hip"
KERNEL void aborts(int n) {
  REQUIRE(n > 0, abort);
  REQUIRE(n + LANE < 4, abort);
}
// ABORT: err: app.hip:102: trap in aborts, block 0,0,0 thread 1,0,0

[[noreturn]] static DEV __attribute__((noinline)) void give_up() { __builtin_trap(); }

#line 200
KERNEL void shares(int n) {
  REQUIRE(n > 0, give_up);
  REQUIRE(n + LANE < 4, give_up);
}
// SHARED: err: app.hip:202: trap in shares, block 0,0,0 thread 1,0,0

#line 300
KERNEL void indexes(int *out) { span{out, 4}[LANE] = 1; }
// SYSTEM:      err: app.hip:300: trap in indexes, block 0,0,0 thread 4,0,0
// SYSTEM-NEXT: err: within /usr/include/c++/v1/span:25 in operator[]

#line 400
KERNEL void assembles() {
  if (LANE)
    asm volatile("s_nop 0\n\tS_TRAP 2");
}
// ASSEMBLY: err: app.hip:402: trap in assembles, block 0,0,0 thread 1,0,0

#line 500
static DEV __attribute__((always_inline)) void inner() { REQUIRE(!LANE, __builtin_trap); }
static DEV __attribute__((always_inline)) void outer() { inner(); }
KERNEL void chains() { outer(); }
// CHAIN:      err: app.hip:500: trap in inner, block 0,0,0 thread 1,0,0
// CHAIN-NEXT: err: called from app.hip:501 in outer
// CHAIN-NEXT: err: called from app.hip:502 in chains

#if __has_builtin(__builtin_verbose_trap)
#line 600
KERNEL void explains() {
  if (LANE)
    __builtin_verbose_trap("bounds", "100% past the end");
}
// REASON: err: app.hip:602: trap (bounds: 100% past the end) in explains, block 0,0,0 thread 1,0,0

#line 700
[[noreturn]] static DEV __attribute__((noinline)) void fail(int code) {
  if (code == 2)
    __builtin_verbose_trap("input", "empty");
  __builtin_verbose_trap("memory", "full");
}
KERNEL void chooses() {
  if (LANE)
    fail(LANE);
}
// CHOICE:      err: app.hip:707: trap in chooses, block 0,0,0 thread 1,0,0
// CHOICE-NEXT: err: app.hip:703: trap (memory: full) in fail, block 0,0,0 thread 1,0,0
#endif

// DIES-NEXT: err: hcprintf: error: trap: {{.*}}
// DIES-NEXT: exit: 1
