// The source of the stored files that were made with options. make.sh has the commands.
#include "check.h"

EXTERN_C DEV u64 __ockl_printf_begin(u64);
EXTERN_C DEV u64 __ockl_printf_append_string_n(u64, const char *, u64, unsigned);
EXTERN_C DEV u64 __ockl_printf_append_args(u64, unsigned, u64, u64, u64, u64, u64, u64, u64,
                                           unsigned);

// Its copies share one count.
static DEV inline void note(int round) { printf("round %d\n", round); }

// Another module calls it.
EXTERN_C DEV void old_helper(int n) { printf("old helper %d\n", n); }

KERNEL void copies() {
  note(1);
  note(2);
  note(3);
}

KERNEL void lanes() { printf("lane %d\n", LANE); }

// The loop keeps the sequence from being packed.
KERNEL void unpacked(int n) {
  u64 handle = __ockl_printf_append_string_n(__ockl_printf_begin(0), "%d %d %d\n", 10, 0);
  for (int i = 1; i <= n; ++i)
    handle = __ockl_printf_append_args(handle, 1, i * LANE, 0, 0, 0, 0, 0, 0, i == n);
}

KERNEL void asserts() { CHECK(LANE != 2); }

KERNEL void traps() {
  if (LANE == 3)
    __builtin_trap();
}
