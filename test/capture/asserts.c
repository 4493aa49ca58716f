// A message on stderr is an assert's only if it leads to the trap. strip=prints keeps just those.
//
// RUN: %{plain} --options=strip=prints %s -- --arg i32:3 --check QUIET --seeds 1 \
// RUN:   -- --arg i32:99 --check TRAP --seeds 1 -- --arg i32:7 --check ASSERT --seeds 1
// QUIET:       exit: 0
// ASSERT:      err: fatal
// TRAP:        err: hcprintf: error: trap: {{.*}}
// TRAP-NEXT:   exit: 1
// ASSERT-NEXT: err: hcprintf: error: trap: {{.*}}
// ASSERT-NEXT: exit: 1
#include "mini.h"

u64 __ockl_fprintf_stderr_begin(void);
u64 __ockl_fprintf_append_string_n(u64, const char *, u64, int);
#define SAY(text)                                                                                  \
  __ockl_fprintf_append_string_n(__ockl_fprintf_stderr_begin(), text, sizeof(text), 1)

static __attribute__((noinline)) void die(void) { __builtin_trap(); }

KERNEL void k(int n) {
  SAY("debug\n");
  if (n == 99)
    __builtin_trap();
  if (n == 7) {
    SAY("fatal\n");
    die();
  }
}
