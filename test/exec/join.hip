// join=lines sends the prints of one line as one message, so that lanes cannot shuffle it.
//
// RUN: %{everywhere} --levels=2 --targets=gfx90a,gfx1100 --options=join=lines %s \
// RUN:   -- --kernel rows --grid 2 --block 40 --arg str:name --seeds 2 --stat messages=120
// RUN: %{everywhere} --frontends=hip,plain --targets=gfx90a --options=join=lines %s \
// RUN:   -- --kernel pairs --block 70 --seeds 2 --stat messages=35 \
// RUN:   -- --kernel apart --arg str:name --arg buf:4 --seeds 2
//
// A line has one prefix, and counts once.
// RUN: %{everywhere} --levels=2 --targets=gfx90a --options='join=lines;prefix=function,thread;thread=2;limit=1' \
// RUN:   %s -- --kernel rows --block 4 --arg str:name --seeds 2 --check ONCE --stat messages=1
// ONCE:      out: [rows block 0,0,0 thread 2,0,0] name 0,2 = [ 0 2 4 6]
// ONCE-NEXT: exit: 0
//
// Lines that only begin alike count apart.
// RUN: %{everywhere} --levels=2 --targets=gfx90a --options='join=lines;limit=1' %s -- --kernel labels --seeds 1
//
// RUN: HCPRINTF_OPTIONS=join=lines %{hip-device} --offload-arch=gfx90a -O2 -Rpass=hcprintf %s \
// RUN:   -o %t.hsaco 2>&1 | grep 'cannot be joined' | FileCheck %s --implicit-check-not=joined
#include "mini.h"

#ifdef HOST_REF
#define BARRIER()
#else
#define BARRIER() __builtin_amdgcn_s_barrier()
EXTERN_C DEV int putchar(int);
#endif

KERNEL void pairs() {
  if (LANE & 1) {
    printf("%2$u is %1$s", "odd", LANE);
    printf(" in block %u", BLOCK);
    putchar('\n');
  }
}

KERNEL void rows(const char *name) {
  if (LANE & 1)
    printf("%u is odd in block %u\n", LANE, BLOCK);
  printf("%s %u,%u = [", name, BLOCK, LANE);
#pragma unroll
  for (unsigned i = 0; i < 4; ++i)
    printf(" %u", i * LANE);
  printf("]\n");
}

static DEV void label(const char *text) { printf("%s: ", text); }

KERNEL void labels() {
  label("one");
  printf("%u\n", LANE);
  label("two");
  printf("%u\n", BLOCK);
}

KERNEL void apart(const char *name, int *shared) {
  char own[] = "old";
  own[1] = name[0];
  // CHECK: join.hip:[[#@LINE+1]]:{{.*}} cannot be joined past this print: a string of it may change
  printf("%s ", own);
  own[0] = name[1];
  printf("%s\n", own);
  // CHECK: join.hip:[[#@LINE+1]]:{{.*}} cannot be joined past this print: a call that may wait
  printf("before ");
  BARRIER();
  // CHECK: join.hip:[[#@LINE+1]]:{{.*}} cannot be joined past this print: an atomic
  printf("between ");
  __sync_fetch_and_add(shared, 1);
  // CHECK: join.hip:[[#@LINE+1]]:{{.*}} cannot be joined past this print: the next format is not
  printf("then ");
  printf(name + 0, 0);
  // CHECK: join.hip:[[#@LINE+1]]:{{.*}} cannot be joined past this print: a print's result is used
  int count = printf(" counted");
  // CHECK: join.hip:[[#@LINE+1]]:{{.*}} cannot be joined past this print: a branch
  printf(" %d", count);
  if (*shared == 1)
    printf("\n");
}
