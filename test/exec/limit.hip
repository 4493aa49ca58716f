// limit=N gives each print in the source exactly N lines, however it is copied and however many
// waves race, and then one line that says so.
//
// DEFINE: %{flood} = -- --kernel flood --grid 6 --block 100 --seeds 4 --check FLOOD
// RUN: %{everywhere} --targets=gfx90a,gfx1100 --options=limit=5 %s %{flood} --stat messages=12
// RUN: %{everywhere} --deal --frontends=plain --flags=-gline-tables-only --flags=-g0 --levels=2 \
// RUN:   --options=limit=5 %s %{flood}
// FLOOD-DAG: out: copied {{[0-9]+}}
// FLOOD-DAG: out: copied {{[0-9]+}}
// FLOOD-DAG: out: copied {{[0-9]+}}
// FLOOD-DAG: out: copied {{[0-9]+}}
// FLOOD-DAG: out: copied {{[0-9]+}}
// FLOOD-DAG: out: 100% odd {{[0-9]*[13579]}}
// FLOOD-DAG: out: 100% odd {{[0-9]*[13579]}}
// FLOOD-DAG: out: 100% odd {{[0-9]*[13579]}}
// FLOOD-DAG: out: 100% odd {{[0-9]*[13579]}}
// FLOOD-DAG: out: 100% odd {{[0-9]*[13579]}}
// FLOOD-DAG: err: hcprintf: limit=5 reached; dropping the rest from 'copied %u\n' in say{{.*}}
// FLOOD-DAG: err: hcprintf: limit=5 reached; dropping the rest from '100%% odd %u\n' in flood{{.*}}
// FLOOD:     exit: 0
//
// A dropped print makes no round trip. Only the chosen threads count, and a print that stays within
// its limit gets no notice.
// RUN: %{everywhere} --deal --options='limit=1;block=5;thread=77' %s \
// RUN:   -- --kernel flood --grid 6 --block 100 --seeds 2 --check CHOSEN --stat pops=3
// CHOSEN:      out: copied 77
// CHOSEN-NEXT: out: 100% odd 77
// CHOSEN-NEXT: err: hcprintf: limit=1 reached; dropping the rest from 'copied %u\n' in say
// CHOSEN-NEXT: exit: 0
//
// No wave traps before the one message is out.
// DEFINE: %{dies} = --grid 8 --block 128 --seeds 12
// RUN: %{everywhere} --targets=gfx90a,gfx1100 --levels=2 --options='limit=1;traps=report' %s \
// RUN:   -- --kernel asserts %{dies} --check ASSERT,DIES -- --kernel traps %{dies} --check TRAP,DIES
// ASSERT:    err: demo.hip(7) in asserts: check [LANE % 3] is false
// TRAP:      err: ?:?: trap in traps, block {{.*}}
// DIES-NEXT: err: hcprintf: limit=1 reached; {{.*}}
// DIES-NEXT: err: hcprintf: error: trap: {{.*}}
// DIES-NEXT: exit: 1
//
// Nor before the lines of a print that a trap only may follow.
// RUN: %{everywhere} --deal --levels=2 --options=limit=2 %s -- --kernel races %{dies} --check RACE
// RACE-COUNT-2: out: before {{[0-9]+}}
// RACE-NEXT:    err: hcprintf: limit=2 reached; {{.*}}
// RACE-NEXT:    err: hcprintf: error: trap: {{.*}}
// RACE-NEXT:    exit: 1
//
// Prints that look alike count apart. With line tables, the instances of a template count together.
// RUN: %{everywhere} --targets=gfx90a --flags=-gline-tables-only --options=limit=1 %s \
// RUN:   -- --kernel alike --check ALIKE --seeds 1
// ALIKE:      out: twice 1
// ALIKE-NEXT: out: twice 2
// ALIKE-NEXT: out: copied 1
// ALIKE-NEXT: err: hcprintf: limit=1 reached; {{.*}} in say at {{.*}}
// ALIKE-NEXT: exit: 0
//
// It counts the sequences that cannot be packed too.
// RUN: %{opt} -passes='hcprintf<limit=2>' %S/../ir/sequences-unpacked.ll \
// RUN:   | %{execute} --arg i64:3 --block 70 2> %t.err | sort | uniq -c | awk '{ print $1 }' | sort -u | grep -x 2
// RUN: grep -c 'limit=2 reached' %t.err | grep -x 10
#include "check.h"

template <class T> static DEV void say(T value) { printf("copied %u\n", (unsigned)value); }

KERNEL void flood() {
#pragma unroll
  for (int i = 0; i < 3; ++i)
    say(LANE);
  say(LANE + 1);
  if (LANE & 1)
    printf("100%% odd %u\n", LANE);
}

KERNEL void asserts() { CHECK(LANE % 3); }

KERNEL void traps() {
  if (LANE % 3)
    __builtin_trap();
}

KERNEL void races() {
  printf("before %u\n", LANE);
  if (LANE >= 3)
    __builtin_trap();
}

#define TWICE() (printf("twice %d\n", 1), printf("twice %d\n", 2))

KERNEL void alike() {
  TWICE();
  say(1);
  say(2L);
}
