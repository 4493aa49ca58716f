// prefix= starts each line, stays in the line's message, and does not count in printf's result.
//
// DEFINE: %{launch} = -- --grid 1,1,2 --block 1,2 --arg 'str:%%s: 100%%%%' --arg buf:12 \
// DEFINE:   --dump 1:i32 --seeds 2 --stat messages=3
// RUN: %{everywhere} --flags=-g --options=prefix=location,thread,clock %s %{launch} --check ALL
// RUN: %{everywhere} --deal --frontends=plain --flags=-gline-tables-only \
// RUN:   --options=prefix=clock,thread,location %s %{launch} --check ALL
// RUN: %{everywhere} --deal --flags=-g --options=prefix=location %s %{launch} --check LOCATION
// RUN: %{everywhere} --deal --options=prefix=thread %s %{launch} --check THREAD
// RUN: %{everywhere} --deal --options=prefix=clock %s %{launch} --check CLOCK
//
// The clock advances from line to line.
// RUN: hcprintf run %t.d/last.hsaco --grid 1,1,2 --block 1,2 --arg str:%%s --arg buf:12 \
// RUN:   | grep -oP 'clock \K[0-9]+' | sort --check --unique --numeric-sort
#include "mini.h"

// One thread prints. Its ids differ from each other and from the first thread's.
KERNEL void prefixed(const char *format, int *results) {
  if (__builtin_amdgcn_workgroup_id_z() != 1 || __builtin_amdgcn_workitem_id_y() != 1)
    return;
#line 100 "100%s.hip"
  results[0] = printf("bare\n");
  results[1] = printf("%d [%-5s]\n", results[0], "pad");
  results[2] = printf(format, "run time");
}
// ALL:      out: [100%s.hip:100 block 0,0,1 thread 0,1,0 clock {{[0-9]+}}] bare
// ALL-NEXT: out: [100%s.hip:101 block 0,0,1 thread 0,1,0 clock {{[0-9]+}}] 5 [pad ]
// ALL-NEXT: out: [100%s.hip:102 block 0,0,1 thread 0,1,0 clock {{[0-9]+}}] run time: 100%arg 1: 5 10 14
// ALL-NEXT: exit: 0

// LOCATION:      out: [100%s.hip:100] bare
// LOCATION-NEXT: out: [100%s.hip:101] 5 [pad ]
// LOCATION-NEXT: out: [100%s.hip:102] run time: 100%arg 1: 5 10 14
// LOCATION-NEXT: exit: 0

// THREAD:      out: [block 0,0,1 thread 0,1,0] bare
// THREAD-NEXT: out: [block 0,0,1 thread 0,1,0] 5 [pad ]
// THREAD-NEXT: out: [block 0,0,1 thread 0,1,0] run time: 100%arg 1: 5 10 14
// THREAD-NEXT: exit: 0

// CLOCK:      out: [clock {{[0-9]+}}] bare
// CLOCK-NEXT: out: [clock {{[0-9]+}}] 5 [pad ]
// CLOCK-NEXT: out: [clock {{[0-9]+}}] run time: 100%arg 1: 5 10 14
// CLOCK-NEXT: exit: 0
