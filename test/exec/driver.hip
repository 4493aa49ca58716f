// The driver's comparisons can fail: here the device and the reference differ on purpose.
//
// DEFINE: %{fails} = not %{everywhere} --targets=gfx90a --levels=2 %s -- --kernel
// RUN: { %{fails} text; %{fails} lost --block 2; %{fails} doubled --block 2; \
// RUN:   %{fails} order --block 2; %{fails} traps; %{fails} same --stat messages=2; \
// RUN:   %{fails} same --check SILENT; } 2>&1 | FileCheck %s --check-prefix=REPORT
// REPORT: FAILED: stdout, line 1:
// REPORT: missing [b'1\n']
// REPORT: surplus [b'1\n']
// REPORT: of thread 0 is out of order
// REPORT: FAILED: exit code 1
// REPORT: FAILED: expected messages=2
// REPORT: FAILED: FileCheck failed
// SILENT: exit: 0
#include "mini.h"

#ifdef HOST_REF
enum { DEVICE = 0 };
#else
enum { DEVICE = 1 };
#endif

KERNEL void same() { printf("same\n"); }
KERNEL void text() { printf(DEVICE ? "no newline" : "no newline\n"); }

KERNEL void lost() {
  if (!DEVICE || LANE == 0)
    printf("%u\n", LANE);
}

KERNEL void doubled() {
  for (unsigned i = 0; i <= DEVICE * LANE; ++i)
    printf("%u\n", LANE);
}

KERNEL void order() {
  printf("%u: %d\n", LANE, DEVICE);
  printf("%u: %d\n", LANE, !DEVICE);
}

KERNEL void traps() {
  if (DEVICE)
    __builtin_trap();
}
