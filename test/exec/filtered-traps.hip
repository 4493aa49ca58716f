// Where last words are too involved to be proven so, a filter may hide them. The thread that traps
// then says who it is, under a selector as under a filter.
//
// DEFINE: %{each} = %{everywhere} --targets=gfx90a %s
// RUN: %{each} --options=thread=0 --options='format=nothing' --options='control=launch;only=none' \
// RUN:   -- --kernel logs --grid 2 --block 4 --arg i32:3 --seeds 1 --check WHO,DIES \
// RUN:   -- --kernel points --grid 2 --block 4 --arg i32:3 --seeds 1 --check WHO,DIES \
// RUN:   -- --kernel quiet --grid 2 --block 4 --arg i32:3 --seeds 1 --check DIES --null-buffer
// RUN: hcprintf inspect --json %t.d/last.hsaco \
// RUN:   | jq -e '[.code_objects[0].kernels[] | [.name, .hostcall_buffer]] | sort == [["logs", true], ["points", true], ["quiet", false]]'
// WORDS:     out: lane 3
// WHO:       err: ?:?: trap in {{.*}}, block 1,0,0 thread 3,0,0
// DIES:      err: hcprintf: error: trap: {{.*}}
// DIES-NEXT: exit: 1
//
// With no filter in force there is no report, and the next launch can choose that thread.
// RUN: %{each} --deal --options=control=launch -- --kernel logs --grid 2 --block 4 --arg i32:3 --seeds 1 --check WORDS,DIES
// RUN: %{each} --deal --options='block=1;thread=3' -- --kernel logs --grid 2 --block 4 --arg i32:3 --seeds 1 --check WORDS,WHO,DIES
#include "mini.h"

struct logger {
  bool is_fatal;
  DEV __attribute__((noinline)) ~logger() {
    if (is_fatal)
      __builtin_trap();
  }
  DEV __attribute__((noinline)) void operator<<(unsigned lane) const { printf("lane %u\n", lane); }
};

KERNEL void logs(int n) {
  if (BLOCK == 1 && LANE == n)
    logger{n > 0} << LANE;
}

// It shares the function that traps, but cannot print.
KERNEL void quiet(int n) { logger{BLOCK == 1 && LANE == n}; }

static DEV void give_up() { __builtin_trap(); }
DEV void (*handler)() = give_up;

KERNEL void points(int n) {
  if (BLOCK == 1 && LANE == n)
    handler();
}
