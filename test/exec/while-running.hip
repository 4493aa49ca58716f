// A line appears while the kernel still runs.
//
// RUN: %{everywhere} --frontends=hip,plain %s \
// RUN:   -- --kernel give_up --arg i32:3 --seeds 2 \
// RUN:   -- --kernel hang --arg buf:4 --max-instructions 50000 --check HANG --seeds 2
// HANG:      out: still here
// HANG-NEXT: err: hcprintf: error: {{.*}}50000 instructions{{.*}}
// HANG-NEXT: exit: 1
//
// With no limit the line arrives through a pipe, from a process that is still there to be killed.
// RUN: coproc { exec hcprintf run %t.d/last.hsaco --kernel hang --arg buf:4; }; pid=$COPROC_PID; \
// RUN:   read -r -t 60 line <&${COPROC[0]} || true; kill $pid; test "$line" = 'still here'
#include "mini.h"

KERNEL void give_up(int n) {
  printf("giving up at %d\n", n);
  __builtin_trap();
}

KERNEL void hang(volatile int *counter) {
  printf("still here\n");
  for (;;)
    *counter += 1;
}
