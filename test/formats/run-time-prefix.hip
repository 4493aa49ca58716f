// A prefix has arguments of its own, which move no position of a run-time format, and its text is
// not counted in the result.
// LLVM 18's back end has no variadic functions.
// REQUIRES: llvm19+
// RUN: %{everywhere} --targets=gfx90a --frontends=plain --levels=2 --options=prefix=thread %s \
// RUN:   -- --arg i32:3 --seeds 1 --check CHECK
#include "Inputs/family.h"

static DEV int log_line(const char *format, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, format);
  int result = vprintf(format, list);
  __builtin_va_end(list);
  return result;
}

KERNEL void prefixed(int n) {
  int direct = printf(hide("%2$s %1$#b\n"), n, "text");
  int listed = log_line("%2$s %1$.1f\n", n * 0.5, "list");
  int faulty = printf(hide("%d %d\n"), n);
  printf("%d %d %d\n", direct, listed, faulty);
}
// CHECK:      out: [block 0,0,0 thread 0,0,0] text 0b11
// CHECK-NEXT: out: [block 0,0,0 thread 0,0,0] list 1.5
// CHECK-NEXT: out: [block 0,0,0 thread 0,0,0] 3 %d
// CHECK-NEXT: out: [block 0,0,0 thread 0,0,0] 10 9 -1
// CHECK-NEXT: exit: 0
