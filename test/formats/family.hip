// puts, putchar and the functions that take a stream.
// RUN: %{both} %s -- --kernel family --arg i32:3 --arg 'str:100%% %d' --seeds 2 \
// RUN:   -- --kernel other_stream --arg buf:8 --check OTHER --seeds 1 \
// RUN:   -- --kernel asserts --arg 'str:n %d == 0' --check ASSERT --seeds 1
#include "Inputs/family.h"

NOINLINE int log_to(FILE *stream, int n) { return fprintf(stream, "%-6s|%b\n", "log", n); }

KERNEL void family(int n, const char *text) {
  show_result(puts("a literal with %s and %"));
  show_result(puts(text));
  show_result(puts(""));
  show_result(putchar('%'));
  show_result(putchar(0x100 + 'a' + n));
  show_result(putchar(-n));
  show_result(putchar(0));

  show_result(fputs(text, stdout));
  show_result(fputs("%d to stderr\n", stderr));
  show_result(fputs("", stdout));
  show_result(fputc('a' + n, stderr));
  show_result(putc('b', stdout));
  show_result(fprintf(stdout, "%2$s %1$d", n, text));
  show_result(fprintf(stderr, "%12s %d\n", text, n));
  show_result(fprintf(stderr, hide("%.3s %d\n"), text, n));

  show_result(log_to(stdout, n));
  show_result(log_to(stderr, n + 1));
  show_result(fprintf(n & 1 ? stderr : stdout, n & 2 ? "two %d\n" : "none %d\n", n));
  show_result(fprintf(n & 4 ? stderr : stdout, hide("%s\n"), "chosen"));
}

#ifndef HOST_REF
KERNEL void other_stream(FILE *stream) {
  printf("%d %d %d %d\n", fprintf(stream, "lost"), fprintf(stream, hide("lost")),
         fputs("lost", stream), fputc('x', nullptr));
}
// OTHER:      out: -1 -1 -1 -1
// OTHER-NEXT: exit: 0

// The words are glibc's, which puts the program's name before them.
KERNEL void asserts(const char *condition) {
  __assert_fail(condition, "100%s.c", 7, "void f(int)");
  puts("not reached");
}
// ASSERT:      err: 100%s.c:7: void f(int): Assertion `n %d == 0' failed.
// ASSERT-NEXT: err: hcprintf: error: {{.*}}s_trap{{.*}}
// ASSERT-NEXT: exit: 1
#endif
