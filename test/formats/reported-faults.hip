// Ordinary prints for which Clang's own lowering gives wrong text.
// RUN: %{both} %s -- --arg i32:3 --seeds 1
#include "mini.h"

template <class... T> static DEV inline void say(const char *format, T... arguments) {
  printf(format, arguments...);
}

KERNEL void reported(int n) {
  printf("[%12s] %d\n", "ab", n);
  printf("[%-9s] %d\n", "xyz", n + 1);
  printf("[%.2s] %d\n", "longer than eight", n + 2);

  say("%s has %d\n", "bucket", n);
  printf(n & 1 ? "odd %s\n" : "even %s\n", "count");

  printf("%d%%%s %% %%s\n", n, "up");
  printf("[%*.*s] [%-*d]\n", 6, 2, "abcdef", 4, n);
}
