// In OpenCL C, printf returns 0 if it printed and -1 if not.
//
// RUN: for level in 0 2; do %{c-device} -O$level %s -o %t.hsaco; \
// RUN:   hcprintf run %t.hsaco --arg buf:4 --dump 0:i32 | FileCheck %s --match-full-lines; \
// RUN:   hcprintf run %t.hsaco --arg buf:4 --dump 0:i32 --null-buffer | grep -x 'arg 0: -1'; done
// CHECK:      hello
// CHECK-NEXT: arg 0: 0
kernel void k(global int *result) { *result = printf("hello\n"); }
