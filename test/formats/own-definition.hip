// A function of the family that the module defines is left alone, and its own prints work.
// RUN: %{both} %s -- --arg i32:3 --check CHECK --seeds 1
// RUN: %if llvm19+ %{ %{plain} --flags=-DOWN_PRINTF %s -- --arg i32:3 --check OWN --seeds 1 %}
#include "Inputs/family.h"

#ifdef OWN_PRINTF
extern "C" int printf(const char *format, ...) { return fputs(format, stderr); }

KERNEL void own(int n) { printf("not converted: %d\n", n); }
// OWN:      err: not converted: %d
// OWN-NEXT: exit: 0
#else
extern "C" DEV int puts(const char *text) { return printf("<%s>\n", text); }
extern "C" DEV __attribute__((weak)) int putchar(int c) { return printf("code %d\n", c); }
extern "C" DEV void __assert_fail(const char *what, const char *, unsigned, const char *) {
  fprintf(stderr, "ignoring %s\n", what);
}

KERNEL void own(int n) {
  puts("direct");
  int (*volatile put)(const char *) = puts;
  put("through a pointer");
  putchar(n);
  __assert_fail("a fault", "file", 1, "own");
  printf("not turned into puts\n");
  printf("%c", '\n' + n - 3);
}
// CHECK:      out: <direct>
// CHECK-NEXT: out: <through a pointer>
// CHECK-NEXT: out: code 3
// CHECK-NEXT: out: not turned into puts
// CHECK-NEXT: out:
// CHECK-NEXT: err: ignoring a fault
// CHECK-NEXT: exit: 0
#endif
