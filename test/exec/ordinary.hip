// Formats that Clang's own lowering gets right too: stock.test runs the same file on it.
// RUN: %{everywhere} --frontends=hip,plain %s \
// RUN:   -- --arg i32:3 --arg f64:2.5 --arg 'str:a 100%% string' --stat 'extra trips=0' \
// RUN:      --stat pops=messages --stat give-backs=messages \
// RUN:   -- --arg i32:-70000 --arg f64:-1e-7 --arg str: --block 3 --seeds 2
#include "mini.h"

KERNEL void ordinary(int n, double x, const char *text) {
  int count = printf("hello\n");
  count += printf("");
  count += printf("i=%d n=%d x=%f\n", (int)LANE, n, x);
  count += printf("%5d|%-5u|%#x|%o|%+ld|%c|%%\n", n, n, n, n, n * 100000000000L, 'a' + LANE);
  count += printf("%e %.3g %10.2f %a %*d\n", x, x, (float)x, x, 6, n);
  count += printf("<%s> <%s> %d\n", text, "a literal that takes several words", n);
  count += printf("%d %d %d %d %d %d %d %d %d\n", n, 1, n, 2, n, 3, n, 4, n);
  printf("%d bytes\n", count);
}
