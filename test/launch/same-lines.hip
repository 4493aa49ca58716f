// Each option gives the same lines at launch as at compile time. Every line tells where it comes
// from, so awk can say which of them an option should leave.
//
// DEFINE: %{compile} = %{module} -gline-tables-only %s
// RUN: HCPRINTF_OPTIONS='control=launch;only=none' %{compile} -o %t.launch
// RUN: launch() { %{exec} %{drive} shape=2,2,1,33,2,1 load=$1 run=first,second | sort; }
// RUN: compare() { HCPRINTF_OPTIONS=$1 %{compile} -o %t.fixed; launch %t.fixed > %t.fixed.txt; \
// RUN:   hcprintf with only=all "$1" -- %{exec} %{drive} shape=2,2,1,33,2,1 load=%t.launch \
// RUN:     run=first,second | sort > %t.txt; }
// RUN: same() { compare "$1"; diff %t.fixed.txt %t.txt; }
// RUN: leaves() { same "$1"; grep -q . %t.txt; \
// RUN:   awk "{ kernel = \$1; print_ = \$2; bx = \$3; by = \$4; x = \$5; y = \$6 } $2" %t.all | diff - %t.txt; }
//
// RUN: for print in 'first plain' 'first helper' 'second helper' 'second wrapped'; do \
// RUN:   printf "$print %%s\n" {0,1}\ {0,1}\ {0..32}\ {0,1}; done | sort > %t.all
// RUN: launch %t.launch | count 0
// RUN: leaves only=all 1
//
// RUN: leaves 'block=1,0;thread=3-5' 'bx == 1 && by == 0 && x >= 3 && x <= 5'
// RUN: leaves 'thread=,1;kernel=sec*' 'y == 1 && kernel == "second"'
// RUN: leaves 'index=60-140;function=helper' \
// RUN:   'print_ == "helper" && (i = (2 * by + bx) * 66 + 33 * y + x) >= 60 && i <= 140'
// RUN: leaves 'only=grid;format=*wrapped*' 'print_ == "wrapped" && bx + by + x + y == 0'
// RUN: leaves 'only=wave;kernel=first' 'kernel == "first" && (33 * y + x) %% 64 == 0'
// RUN: line=$(grep -n '^  printf("first plain' %s | cut -d: -f1)
// RUN: leaves "only=block;file=same-*.hip:$line" 'print_ == "plain" && x + y == 0'
// RUN: same only=none && count 0 < %t.txt
//
// Which threads come first is open, but not how many lines each print gives.
// RUN: compare limit=5
// RUN: for lines in %t.txt %t.fixed.txt; do \
// RUN:   cut -d' ' -f2 $lines | sort | uniq -c | diff - <(printf '%%7d %%s\n' 5 helper 5 plain 5 wrapped); done
//
// RUN: same 'index=100;prefix=location,function,thread'
// RUN: FileCheck %s --match-full-lines < %t.txt
// RUN: compare 'index=100;prefix=clock'
// RUN: for lines in %t.txt %t.fixed.txt; do sed -En 's/^\[clock [0-9]+\] //p' $lines | sort \
// RUN:   | diff - <(grep ' 1 0 1 1$' %t.all); done
//
// Options that were compiled in hold until one of their name is given.
// RUN: HCPRINTF_OPTIONS='control=launch;block=1,1;thread=2;kernel=first;prefix=function' %{compile} -o %t.launch
// RUN: launch %t.launch | sed 's/^\[.*\] //' | sort | diff - <(grep '^first .* 1 1 2 .$' %t.all)
// RUN: leaves 'block=1,1;thread=7,0;kernel=*;prefix=none' 'bx && by && x == 7 && !y'
// RUN: hcprintf with thread=7,0 prefix=none -- %{exec} %{drive} shape=2,2,1,33,2,1 load=%t.launch \
// RUN:   run=first,second | sort | diff - <(grep '^first .* 1 1 7 0$' %t.all)
#include "mini.h"

#define PLACE BLOCK, __builtin_amdgcn_workgroup_id_y(), LANE, __builtin_amdgcn_workitem_id_y()

template <class... Values> DEV void say(const char *format, Values... values) {
  printf(format, values...);
}

// CHECK-DAG: [{{.*}}same-lines.hip:[[@LINE+2]] helper block 1,0,0 thread 1,1,0] first helper 1 0 1 1
// CHECK-DAG: [{{.*}}same-lines.hip:[[@LINE+1]] helper block 1,0,0 thread 1,1,0] second helper 1 0 1 1
DEV static void helper(const char *kernel) { printf("%s helper %u %u %u %u\n", kernel, PLACE); }

KERNEL void first(int) {
  // CHECK-DAG: [{{.*}}same-lines.hip:[[@LINE+1]] first block 1,0,0 thread 1,1,0] first plain 1 0 1 1
  printf("first plain %u %u %u %u\n", PLACE);
  helper("first");
}

KERNEL void second(int) {
  helper("second");
  // CHECK-DAG: [{{.*}}same-lines.hip:[[@LINE+1]] second block 1,0,0 thread 1,1,0] second wrapped 1 0 1 1
  say("second wrapped %u %u %u %u\n", PLACE);
}
