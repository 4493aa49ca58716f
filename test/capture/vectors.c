// No type that a user can pass is a mark of the pass: one-element vectors are arguments like others.
//
// RUN: %{plain} --flags=-w %s -- --arg str:hello --arg i32:3 --check CHECK --seeds 1
// CHECK:      out: [hello] %d 7
// CHECK-NEXT: out: %ld 7
// CHECK-NEXT: exit: 0
// RUN: %{c-device} -O2 -Wno-format %s -o %t.hsaco 2>&1 | grep -c 'does not fit the type' | grep -x 2
#include "mini.h"

typedef int one_int __attribute__((vector_size(4)));
typedef long one_long __attribute__((vector_size(8)));

KERNEL void k(const char *text, int n) {
  printf("[%s] %d %d\n", text, (one_int){n}, 7);
  printf("%ld %d\n", (one_long){n}, 7);
}
