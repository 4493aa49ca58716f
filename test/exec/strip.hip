// strip= removes prints and keeps their arguments' side effects. `all` leaves a bare trap of an
// assert. A kernel that is left with nothing to say does not list the hostcall buffer.
//
// DEFINE: %{prints} = -- --kernel prints --arg buf:4 --dump 0:u32 --block 3 --check SILENT \
// DEFINE:   --seeds 1 --stat pops=0
// RUN: lists_buffer() { hcprintf inspect $1 | grep -A1 "kernel $2" | grep -v 'not listed' | grep -q buffer; }
//
// RUN: rm -rf %t.d
// RUN: %{everywhere} --options=strip=prints %s %{prints} -- --kernel asserts --check ASSERT --seeds 2
// RUN: for file in %t.d/*.hsaco; do \
// RUN:   ! lists_buffer $file prints && lists_buffer $file asserts || exit 1; \
// RUN: done
//
// RUN: rm -rf %t.d
// RUN: %{everywhere} --deal --frontends=hip,plain --options=strip=all --flags=-g0 --flags=-g %s \
// RUN:   %{prints} -- --kernel asserts --check TRAP --seeds 1
// RUN: for file in %t.d/*.hsaco; do \
// RUN:   ! lists_buffer $file prints && ! lists_buffer $file asserts || exit 1; \
// RUN: done
#include "check.h"

static DEV __attribute__((noinline)) const char *counted(unsigned *calls, const char *text) {
  __sync_fetch_and_add(calls, 1);
  return text;
}

KERNEL void prints(unsigned *calls) {
  printf("%s %u\n", counted(calls, "text"), __sync_fetch_and_add(calls, 10));
  printf(counted(calls, "%u\n"), LANE);
}
// SILENT:      out: arg 0: 36
// SILENT-NEXT: exit: 0

KERNEL void asserts() {
  printf("stripped\n");
  CHECK(LANE == 1);
}
// ASSERT:      err: demo.hip(7) in asserts: check [LANE == 1] is false
// ASSERT-NEXT: err: hcprintf: error: trap: {{.*}}
// ASSERT-NEXT: exit: 1

// TRAP:      err: hcprintf: error: trap: {{.*}}
// TRAP-NEXT: exit: 1
