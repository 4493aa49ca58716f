// In a run-time format too, a faulty conversion prints as its own text and shifts no argument. There
// can be no warning, so the print returns -1.
// RUN: %{both} %s -- --kernel faults --arg i32:3 --seeds 2 \
// RUN:   -- --kernel one_lane --arg i32:3 --block 3 --seeds 2
#include "Inputs/expect.h"

KERNEL void faults(int n) {
  // Each of these takes one argument.
  FAILS("%ls %S %v2d %lll4", hide("%ls %S %v2d %lll%d"), n, n, n, n + 1);
  FAILS("%llld %w24d %DDf %*m 4", hide("%llld %w24d %DDf %*m %d"), n, n, n, n, n + 1);
  FAILS("%2147483648d %.99999999999999999999d 4", hide("%2147483648d %.99999999999999999999d %d"),
        n, n, n + 1);
  // None of these does.
  FAILS("%m %y %5, 5% Data 5%é %\n3 %-.3l", hide("%m %y %5, 5% Data 5%é %\n%d %-.3l"), n);
  FAILS("5% 3 %", hide("5% %d %"), n);

  // Arguments run out.
  FAILS("%d", hide("%d"));
  FAILS("3 text %s and more", hide("%d %s %s and more"), n, "text");
  FAILS("[%*d]", hide("[%*d]"), n);
  FAILS("[%*.*s]", hide("[%*.*s]"), n, n);
  FAILS("%2$d %1$*2$d %2147483647$s 3", hide("%2$d %1$*2$d %2147483647$s %1$d"), n);
  FAILS("a format that needs more than one packet before its fault, 3 %d",
        hide("a format that needs more than one packet before its fault, %d %d"), n);

  // A number is never followed as a pointer, nor printed as another kind.
  FAILS("%s %s %f 4", hide("%s %s %f %d"), n, 7, n, n + 1);
  FAILS("%d %b %*d 4", hide("%d %b %*d %d"), n * 0.5, "text", n * 0.5, n, n + 1);
  FAILS("", hide(nullptr), n);

  // These are no faults.
  SAYS("3 of two", hide("%d of two"), n, n);
  int count = 7;
  SAYS("abc then 4", hide("abc%n then %d"), &count, n + 1);
  SHOW("%d", count);
}

// Only the lane with the fault fails.
KERNEL void one_lane(int n) {
#ifdef HOST_REF
  LANE == 1 ? FAILS("3\n%40S\n", "") : SHOW("3\n%40s\n", "rest");
#else
  SHOW(hide(LANE == 1 ? "%d\n%40S\n" : "%d\n%40s\n"), n, "rest");
#endif
}
