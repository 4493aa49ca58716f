// Formats that are not literals at the call.
// RUN: %{both} %s -- --arg i32:3 --arg 'str:%%-8s|%%5.1f|%%*d|%%lx|%%c|%%%%|%%.2s%%c' --block 3
#include "Inputs/expect.h"

template <class... T> static DEV inline int say(const char *format, T... arguments) {
  return printf(format, arguments...);
}

template <class... T> NOINLINE int say_apart(const char *format, T... arguments) {
  return printf(format, arguments...);
}

static DEV const char *const by_lane[] = {"%s and %d\n", "%12s, %#x\n", "no conversion\n"};

KERNEL void not_literal(int n, const char *from_host) {
  show_result(say("%s has %d\n", "bucket", n));
  show_result(say_apart("%-9s has %d\n", "bucket", n));
  show_result(say_apart("%.2s holds %d\n", "crate", n + 1));
  SHOW(from_host, "text", n / 2.0, n, n, n * -1L, 'a' + LANE, "cut", '\n');
  SHOW(by_lane[LANE], "table", n);
  SHOW(hide(""));
  SHOW(hide("%Lf %le %hhd %hu %zu %td %jd %lli\n"), (long double)n, 0.5 * n, 100 * n, -n, (u64)-n,
       (long)-n, (long)n << 40, -1LL);

  // These are constant even at -O0.
  SHOW(LANE & 1 ? "odd %s %b\n" : "even %2$d %1$s\n", "count", n);
  SHOW(LANE == 0 ? "%#b\n" : LANE == 1 ? "%1$d %1$d\n" : "none\n", n);
  // Arrays of one size are chosen first, and only then become a pointer.
  SHOW(LANE & 1 ? "odd! %b\n" : "even %b\n", n);
  const char *slot = "slot %2$s %1$b\n";
  SHOW(slot, n, "text");
  if (LANE == 1)
    slot = "changed %b %s\n";
  SHOW(slot, n, "text");
  const char array[] = "array %5s %b\n";
  SHOW(array, "text", n);

  char built[] = "built %d %s\n";
  built[7] = LANE & 1 ? 'x' : 'o';
  SHOW(built, 10 * n, "here");
}
