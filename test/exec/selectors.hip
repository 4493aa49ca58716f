// file, function, format, kernel, index and only=none choose prints, and all that are given must match.
// Each print has a bit, and glibc runs those of CHOSEN.
//
// DEFINE: %{chooses} = %{everywhere} --targets=gfx90a,gfx1100 --deal %s
// DEFINE: %{both} = -- --kernel forward --seeds 1 -- --kernel backward --seeds 1
// DEFINE: %{lines} = -gline-tables-only -DCHOSEN
// RUN: %{chooses} --options='file=solver.hip:20-21' '--flags=%{lines}=6' %{both}
// RUN: %{chooses} --options='file=src/*.h' '--flags=%{lines}=1' %{both}
// RUN: %{chooses} --options='function=box<int>::put' --flags=-DCHOSEN=1 %{both}
// RUN: %{chooses} --options='function=*ward;format=*100%%*' --flags=-DCHOSEN=4 %{both}
// RUN: %{chooses} --options='format=a\x3b b' --flags=-DCHOSEN=8 %{both}
// RUN: %{chooses} --options='only=none' --flags=-DCHOSEN=0 %{both} --stat pops=0
// RUN: %{chooses} --levels=2 --options='kernel=back*' --flags=-DCHOSEN=9 -- --kernel backward --seeds 1
// RUN: %{chooses} --options='kernel=back*;function=*ward' --flags=-DCHOSEN=8 %{both}
//
// The flat index has x fastest, in the grid and in the block.
// DEFINE: %{cubes} = --kernel everyone --grid 2,3,2 --block 3,2,2 --seeds 2
// RUN: %{chooses} --options='index=107-108;prefix=thread' --flags=-DCHOSEN=0 -- %{cubes} --check INDEX
// INDEX-DAG: out: [block 0,1,1 thread 2,1,1] here
// INDEX-DAG: out: [block 1,1,1 thread 0,0,0] here
// INDEX:     exit: 0
//
// In blocks of 1 x N, x is always 0, so thread= cannot choose four and index= can.
// RUN: %{chooses} --options='index=0-3' --flags=-DCHOSEN=0 \
// RUN:   -- --kernel everyone --grid 2 --block 1,64 --seeds 1 --check FOUR
// FOUR-COUNT-4: out: here
// FOUR-NEXT:    exit: 0
#include "mini.h"

#ifdef HOST_REF
#define SAY(bit, ...) (CHOSEN & bit ? printf(__VA_ARGS__) : 0)
#else
#define SAY(bit, ...) printf(__VA_ARGS__)
#endif

KERNEL void everyone() { printf("here\n"); }

#line 5 "project/src/box.h"
namespace shapes {
template <class T> struct box {
  DEV void put(T value) { SAY(1, "put %d\n", value); }
};
} // namespace shapes

#line 18 "project/src/solver.hip"
KERNEL void forward() {
  shapes::box<int>().put(1);
  SAY(2, "step %d\n", 2);
  SAY(4, "100%% done\n");
}

KERNEL void backward() {
  shapes::box<int>().put(3);
  SAY(8, "a; b\n");
}
