// A print whose format comes through a wrapper belongs to the caller that wrote the format, whether
// or not the wrapper is inlined. Different formats never share a count.
//
// DEFINE: %{each} = %{everywhere} --targets=gfx90a,gfx1100 --deal --frontends=hip,plain %s
// RUN: %{each} --options='limit=2;prefix=location,function' --flags=-gline-tables-only \
// RUN:   '--flags=-gline-tables-only -DKEPT=__attribute__((noinline))' -- --block 8 --seeds 1 --check PLACES
// PLACES:      out: [app.hip:101 k] noise 0
// PLACES-NEXT: out: [app.hip:101 k] noise 1
// PLACES-NEXT: out: [app.hip:103 k] bad value 2.500000
// PLACES-NEXT: out: [app.hip:104 k] noise 5
// PLACES-NEXT: out: [app.hip:90 check] deep 5
// PLACES-NEXT: out: [app.hip:106 k] 100% text
// PLACES-NEXT: err: hcprintf: limit=2 reached; dropping the rest from 'noise %d\n' in k at app.hip:101
// PLACES-NEXT: exit: 0
//
// Without line tables the caller's function is still known.
// RUN: %{each} --options='function=check' -- --block 8 --seeds 1 --check CALLER
// CALLER:      out: deep 5
// CALLER-NEXT: exit: 0
//
// One inline function, built into two files with different limits. Each limit holds, and no wave waits
// for lines that the other limit has dropped.
// DEFINE: %{unit} = %{hip-device} --offload-arch=gfx90a -fgpu-rdc -c -emit-llvm %s
// RUN: for level in 0 2; do \
// RUN:   HCPRINTF_OPTIONS=limit=1 %{unit} -O$level -DFIRST -o %t.1.bc; \
// RUN:   HCPRINTF_OPTIONS=limit=3 %{unit} -O$level -DSECOND -o %t.2.bc; \
// RUN:   llvm-link %t.1.bc %t.2.bc | %{execute} --kernel two --block 8 --max-instructions 1000000 \
// RUN:     | FileCheck %s --check-prefix=LIMITS --implicit-check-not=shared; \
// RUN: done
// LIMITS:         shared 0
// LIMITS-COUNT-3: shared 1
#include "mini.h"

#ifndef KEPT
#define KEPT
#endif

template <class... A> DEV KEPT inline void say(const char *format, A... all) {
  printf(format, all...);
}

// The format is a reference to an array here.
template <class... A> DEV KEPT inline void log(A &&...all) { say(all...); }

static DEV KEPT void note(const char *text) { printf("%s\n", text); }

DEV inline void shared(int from) { printf("shared %d\n", from); }
DEV void elsewhere();

#if defined(FIRST)
KERNEL void two() {
  shared(0);
  elsewhere();
}
#elif defined(SECOND)
DEV void elsewhere() { shared(1); }
#else
#line 90 "app.hip"
static DEV void check() { log("deep %d\n", LANE); }

#line 100
KERNEL void k() {
  say("noise %d\n", LANE);
  if (LANE == 5) {
    say("bad value %f\n", 0.5 * LANE);
    say("noise %d\n", LANE);
    check();
    note("100% text");
  }
}
#endif
