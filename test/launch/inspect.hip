// What `inspect` tells of the prints, and of how they were built.
//
// RUN: HCPRINTF_OPTIONS='limit=3;control=launch;function=scan' %{module} -gline-tables-only %s -o %t
// RUN: hcprintf inspect %t | FileCheck %s --match-full-lines --implicit-check-not='print at' \
// RUN:   -DVERSION=$(hcprintf --version | cut -d' ' -f2)
// RUN: hcprintf inspect --json %t | jq -e '.code_objects[0] | .lowered and .control_at_launch \
// RUN:   and (.own_host | not) and .lowered_by[0].options == "function=scan;limit=3;control=launch" \
// RUN:   and (.prints | length) == 4 and (.prints[0] | (.file | endswith("inspect.hip")) and \
// RUN:     del(.file, .line) == {function: "shared", format: "\"shared\"\t%%d\n", kind: "print", \
// RUN:                           awake: false, kernels: ["ns::scan<int>", "other"]})'
//
// Stripping loses the version at most.
// RUN: llvm-objcopy --strip-all -R .comment %t %t.stripped
// RUN: diff <(hcprintf inspect %t | sed 's/by hcprintf [^,]*/by hcprintf/') <(hcprintf inspect %t.stripped)
//
// RUN: HCPRINTF_OPTIONS=control=launch %{module} %s -o - | hcprintf inspect - | grep -x '  print in shared'
//
// RUN: %{module} %s -o %t.fixed
// RUN: hcprintf inspect %t.fixed | grep -x '  lowered by hcprintf .*, with no options'
// RUN: hcprintf inspect --json %t.fixed \
// RUN:   | jq -e '.code_objects[0] | .lowered and .prints == [] and (.control_at_launch | not)'
// RUN: hcprintf inspect %{root}/test/released/Inputs/f0cb896/stored.hsaco \
// RUN:   | grep -x '  lowered by hcprintf, with options that are not recorded'
//
// RUN: HCPRINTF_OPTIONS=host=own %{module} %s -o - | hcprintf inspect - \
// RUN:   | FileCheck %s --check-prefix=OWN --implicit-check-not='cannot print'
// OWN: lowered by hcprintf {{.*}}, with host=own
// OWN: to print, it needs libhcprintf-host.so: use 'hcprintf with', or link that library
// OWN: hostcall buffer: not listed; prints built with host=own do without it
//
// CHECK:     lowered by hcprintf [[VERSION]], with function=scan;limit=3;control=launch
// CHECK-DAG: kernel void ns::scan<int>(int)
// CHECK-DAG: kernel other
#include "mini.h"

// CHECK:      print at {{.*}}inspect.hip:[[@LINE+3]] in shared, asleep
// CHECK-NEXT:   format: "\"shared\"\t%d\n"
// CHECK-NEXT:   kernels: ns::scan<int>, other
DEV static void shared(int n) { printf("\"shared\"\t%d\n", n); }

namespace ns {
template <class T> __attribute__((global)) void scan(T n) {
  shared(n);
#pragma unroll
  // CHECK:      print at {{.*}}inspect.hip:[[@LINE+4]] in ns::scan<int>
  // CHECK-NEXT:   format: "unrolled %d\n"
  // CHECK-NEXT:   kernels: ns::scan<int>
  for (int i = 0; i < 4; ++i)
    printf("unrolled %d\n", i + n);
}
template __attribute__((global)) void scan(int);
} // namespace ns

KERNEL void other(int n, const char *format) {
  shared(n);
  // CHECK:      print at {{.*}}inspect.hip:[[@LINE+2]] in other, asleep
  // CHECK-NEXT:   format: known only at run time
  printf(format, n);
  if (n < 0) {
    // CHECK: last words at {{.*}}inspect.hip:[[@LINE+1]] in other
    printf("negative\n");
    __builtin_trap();
  }
}
