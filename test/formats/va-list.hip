// Prints whose arguments are in a va_list: vprintf, vfprintf, and calls through a pointer.
// LLVM 18's back end has no variadic functions.
// REQUIRES: llvm19+
// RUN: %{plain} %s -- --arg i32:3 --arg str:text --seeds 2
// RUN: %{everywhere} --targets=gfx1201 %s \
// RUN:   --flags='-DNO_VA_ARG -Xclang -fcuda-allow-variadic-functions' -- --arg i32:3 --arg str:text --seeds 2
#include "Inputs/family.h"

static DEV int log_line(FILE *stream, const char *format, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, format);
  int result = stream ? vfprintf(stream, format, list) : vprintf(format, list);
  __builtin_va_end(list);
  return result;
}

#ifndef NO_VA_ARG // Clang 19 has none in HIP.
// The list starts where the caller left it.
static DEV int skip_one(const char *format, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, format);
  int first = __builtin_va_arg(list, int);
  int result = vprintf(format, list);
  __builtin_va_end(list);
  return first + result;
}
#endif

DEV int (*stored)(const char *, ...) = printf;

#define TIMES_4(x) x x x x
#define TIMES_64(x) TIMES_4(TIMES_4(TIMES_4(x)))
#define FOUR(...) __VA_ARGS__, __VA_ARGS__, __VA_ARGS__, __VA_ARGS__
#define SIXTY_FOUR(x) FOUR(FOUR(FOUR(x)))

#ifdef HOST_REF
#define LOGS(result, text, ...) (fputs(text, stdout), show_result(result))
#else
#define LOGS(result, text, ...) show_result(log_line(nullptr, __VA_ARGS__))
#endif

KERNEL void va_lists(int n, const char *text) {
  // Ints between the wider values put those off their natural alignment.
  show_result(log_line(nullptr, "%d %f %c %ld %hhd %8s %*.*s %p %Lg", -n, n * 0.5, 'a',
                       (long)n << 40, 100 * n, text, 5, 2, text, (void *)64, (long double)n));
  show_result(log_line(stdout, "%s %u", text, -n));
  show_result(log_line(stderr, "%-6s|%d\n", text, n));
#ifndef NO_VA_ARG
  show_result(skip_one("%s %g", 100, text, 0.25f));
#endif

  int (*volatile print)(const char *, ...) = printf;
  int (*volatile print_to)(FILE *, const char *, ...) = fprintf;
  int (*volatile put)(const char *) = puts;
  show_result(print("%d %6s %.1f", n, text, n * 0.5));
  show_result(print_to(stderr, "%s %d\n", text, n));
  show_result(put(text));
  show_result(stored("%s %lu", text, (u64)-n));

  // A position is found from the sizes of the arguments before it.
  show_result(
      log_line(nullptr, "%5$s %4$*2$.1f %3$#b %1$lx %3$d", (long)n << 40, 2 * n, n, n * 0.5, text));
  show_result(log_line(nullptr, "%qd %Iu %#010b %C", (long long)-n, n, n, 'a'));
  LOGS(5, "3  -3", "%d %n %w8d", n, &n, 256 - n);
  LOGS(-1, "%ls %m 4", "%ls %m %d", L"wide", n + 1);
  // Past an argument of unknown size, none can be found.
  LOGS(-1, "3 %wf16d %s", "%d %wf16d %s", n, n, text);
  LOGS(-1, "3 %3$s", "%1$d %3$s", n, n, text);
  // Only the first 64 have positions, but any number can come in turn.
  LOGS(-1, "3 %65$d", "%1$d %65$d", SIXTY_FOUR(n), n);
  show_result(log_line(nullptr, TIMES_64("%d ") "%s", SIXTY_FOUR(n), text));
}
