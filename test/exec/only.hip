// only= chooses who prints. Everyone still evaluates the arguments, and asserts are never filtered.
//
// DEFINE: %{asserts} = -- --kernel asserts --grid 2 --block 4 --check ASSERT --seeds 1
// RUN: %{everywhere} --options=only=wave %s %{asserts} \
// RUN:   -- --kernel branches --block 32 --check BRANCHES --seeds 2
// RUN: %{everywhere} --targets=gfx1100 --levels=2 --options=only=wave %s \
// RUN:   -- --kernel everyone --arg buf:4 --dump 0:u32 --block 100 --check WAVE32,HUNDRED \
// RUN:   --seeds 1 --stat messages=4
// RUN: %{everywhere} --targets=gfx1100-wave64 --levels=2 --options=only=wave %s \
// RUN:   -- --kernel everyone --arg buf:4 --dump 0:u32 --block 100 --check WAVE64,HUNDRED \
// RUN:   --seeds 1 --stat messages=2
//
// DEFINE: %{cubes} = -- --kernel everyone --arg buf:4 --dump 0:u32 --grid 2,1,2 --block 40,2,2
// RUN: %{everywhere} --levels=2 --options=only=block %s %{asserts} \
// RUN:   %{cubes} --check BLOCK --seeds 2 --stat messages=4
// RUN: %{everywhere} --levels=0 --frontends=plain --options=only=grid %s %{asserts} \
// RUN:   %{cubes} --check GRID --seeds 2
#include "check.h"

KERNEL void branches() {
  if (LANE >= 5)
    printf("first from 5: %u\n", LANE);
  for (unsigned i = 0; i < LANE / 15; ++i)
    printf("round %u: %s %u\n", i, "lane", LANE);
}
// BRANCHES:      out: first from 5: 5
// BRANCHES-NEXT: out: round 0: lane 15
// BRANCHES-NEXT: out: round 1: lane 30
// BRANCHES-NEXT: exit: 0

KERNEL void everyone(unsigned *evaluated) {
  printf("block %u,%u thread %u\n", BLOCK, __builtin_amdgcn_workgroup_id_z(),
         (__sync_fetch_and_add(evaluated, 1), LANE));
}
// WAVE32-DAG: out: block 0,0 thread 0
// WAVE32-DAG: out: block 0,0 thread 32
// WAVE32-DAG: out: block 0,0 thread 64
// WAVE32-DAG: out: block 0,0 thread 96
// WAVE64-DAG: out: block 0,0 thread 0
// WAVE64-DAG: out: block 0,0 thread 64
// HUNDRED:      out: arg 0: 100
// HUNDRED-NEXT: exit: 0

// BLOCK-DAG:  out: block 0,0 thread 0
// BLOCK-DAG:  out: block 1,0 thread 0
// BLOCK-DAG:  out: block 0,1 thread 0
// BLOCK-DAG:  out: block 1,1 thread 0
// BLOCK:      out: arg 0: 640
// BLOCK-NEXT: exit: 0

// GRID:      out: block 0,0 thread 0
// GRID-NEXT: out: arg 0: 640
// GRID-NEXT: exit: 0

KERNEL void asserts() { CHECK(BLOCK == 0 || LANE < 2); }
// ASSERT-DAG: err: demo.hip(7) in asserts: check [BLOCK == 0 || LANE < 2] is false
// ASSERT-DAG: err: demo.hip(7) in asserts: check [BLOCK == 0 || LANE < 2] is false
// ASSERT-DAG: err: ?:?: trap in asserts, block 1,0,0 thread 2,0,0
// ASSERT:      err: hcprintf: error: trap: {{.*}}
// ASSERT-NEXT: exit: 1
