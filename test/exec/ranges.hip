// block= and thread= choose who prints, alone and with `only`. glibc runs the same choice as an `if`.
//
// DEFINE: %{chooses} = %{everywhere} --targets=gfx90a,gfx1100 --deal --frontends=hip,plain %s
// RUN: %{chooses} --options='block=2;thread=77' '--flags=-DCHOSEN=BLOCK==2&&LANE==77' \
// RUN:   -- --grid 4 --block 100 --seeds 2
// RUN: %{chooses} --options='block=1-2;thread=60-70' '--flags=-DCHOSEN=BLOCK-1<2&&LANE-60<11' \
// RUN:   -- --grid 4 --block 100 --seeds 2
//
// `only` then takes the first of those that are chosen.
// RUN: %{chooses} --options='only=block;thread=5-9' '--flags=-DCHOSEN=LANE==5' -- --grid 3 --block 64 --seeds 2
// RUN: %{chooses} --options='only=grid;block=2' '--flags=-DCHOSEN=BLOCK==2&&LANE==0' -- --grid 3 --block 64 --seeds 2
// RUN: %{chooses} --options='only=wave;thread=5-20' '--flags=-DCHOSEN=LANE-5<2' -- --grid 2 --block 32 --seeds 2
//
// A coordinate that is left out matches all.
// RUN: %{chooses} --options='block=,1;thread=1,0-1,2;prefix=thread' \
// RUN:   -- --grid 1,2,2 --block 2,3,3 --check CUBE --seeds 2
// CUBE-DAG: out: [block 0,1,0 thread 1,0,2] odd 0 1
// CUBE-DAG: out: [block 0,1,0 thread 1,1,2] odd 0 1
// CUBE-DAG: out: [block 0,1,1 thread 1,0,2] odd 0 1
// CUBE-DAG: out: [block 0,1,1 thread 1,1,2] odd 0 1
// CUBE:     exit: 0
#include "mini.h"

KERNEL void k() {
#ifdef HOST_REF
  if (!(CHOSEN))
    return;
#endif
  if (LANE & 1)
    printf("odd %u %u\n", BLOCK, LANE);
  else
    printf("%s %u %u\n", LANE & 2 ? "even" : "fourth", BLOCK, LANE);
}
