// What C or POSIX has and AMD's formatter lacks: positions, %Lf, %b and wide characters.
// RUN: %{both} --flags=-DCONSTANT --flags=-DAT_RUN_TIME --deal %s -- --arg i32:3 --arg f64:2.5 --arg str:text --seeds 2
#include "Inputs/expect.h"

KERNEL void beyond(int n, double x, const char *text) {
  SHOW("%2$s %1$d", n, text);
  SHOW("%3$.1f %1$s %1$.2s %2$d %2$#x %% %1$6s", text, n, x);
  SHOW("[%1$*4$d] [%2$-*4$.*1$s] [%3$*5$.*1$f]", n, text, x, 2 * n, -9);

  long double wide = x;
  SHOW("%Lf %10.2Le %LG %d", wide, wide, 0.125L, n);

  unsigned bits = n + 2;
  SHOW("%b %B %#b %#B %s", bits, bits, bits, bits, text);
  SHOW("[%8b] [%-8b] [%08b] [%#08b] [%-#8b] [%-08b]", bits, bits, bits, bits, bits, bits);
  SHOW("[%.6b] [%#10.6b] [%010.6b] [%+b] [% b]", bits, bits, bits, bits, bits);
  SHOW("[%*b] [%0*b] [%.*b] [%0*.*b]", -2 * n, bits, 2 * n, bits, 30 * n, bits, 7, -n, bits);
  SHOW("[%b] [%#b] [%.0b] [%#.0b] [%#5b] [%#05b]", n - 3, n - 3, n - 3, 0, n - 3, 0);
  SHOW("%hhb %hb %b %lb %#llb %zb", -n, -n, -n, (long)-n, 1ULL << 63, (u64)n << 32);

  SHOW("[%lc] [%3lc] [%-3lc] %d", 'a' + n, 'w', 'b' + n, n);
  SHOW("[%c] [%3c] %d", 0, n - 3, n);
}
