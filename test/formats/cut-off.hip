// A run-time format ends where the host would misread it, and the print returns -1.
// RUN: %{both} %s -- --kernel cut_off --arg i32:3 --seeds 2 \
// RUN:   -- --kernel one_lane --arg i32:3 --block 3 --seeds 2
#include "Inputs/expect.h"

KERNEL void cut_off(int n) {
  const char *const unservable[] = {"%d, %n",
                                    "%d, %ls",
                                    "%d, %S",
                                    "%d, %m",
                                    "%d, %b",
                                    "%d, %v2d",
                                    "%d, %y",
                                    "%d, %",
                                    "%d, %5",
                                    "%d, %-.3l",
                                    "%d, %2$d",
                                    "%d, %*2$d",
                                    "%d, %.*2$d",
                                    "%d, %5%",
                                    "%d, %lll",
                                    "%d, %2147483648d",
                                    "%d, %.99999999999999999999d",
                                    "%d, %\n"};
  for (const char *format : unservable)
    STOPS("3, ", hide(format), n, n, n);

  // Arguments run out.
  STOPS("", hide("%d"));
  STOPS("3 text ", hide("%d %s %s and more"), n, "text");
  STOPS("[", hide("[%*d]"), n);
  STOPS("[", hide("[%*.*s]"), n, n);
  STOPS("  pad|", hide("%5s|%d"), "pad");
  STOPS("a format that needs more than one packet before it stops, 3 ",
        hide("a format that needs more than one packet before it stops, %d %d"), n);

  // A number is never followed as a pointer, nor printed as another kind.
  STOPS("3 ", hide("%d %s"), n, n);
  STOPS("3 ", hide("%d %s"), n, 7);
  STOPS("3 ", hide("%d %f"), n, n);
  STOPS("3 ", hide("%d %d"), n, n * 0.5);
  STOPS("3 ", hide("%d %d"), n, "text");
  STOPS("3 ", hide("%d %*d"), n, n * 0.5, n);
  STOPS("", hide(nullptr), n);

  SAYS("3 of two", hide("%d of two"), n, n);
}

// Only the lane with the fault stops.
KERNEL void one_lane(int n) {
#ifdef HOST_REF
  LANE == 1 ? STOPS("3\n", "") : SHOW("3\n%40s\n", "rest");
#else
  SHOW(hide(LANE == 1 ? "%d\n%40S\n" : "%d\n%40s\n"), n, "rest");
#endif
}
