// What a print that does not fire costs its kernel.
//
// RUN: %{hip-device} --offload-arch=gfx90a -O3 -S %s -o %t.s
// RUN: FileCheck %s --check-prefixes=CHECK%if llvm22 %{,EXACT%} < %t.s
//
// Without the alias scope on the stores, the uniform load is a vector one.
// RUN: %{hip-device} --offload-arch=gfx90a -O3 -S -emit-llvm %s -o - \
// RUN:   | sed -E 's/, !alias.scope ![0-9]+//' | llc -mcpu=gfx90a | FileCheck %s --check-prefix=BARE
#include "mini.h"

// The two calls change six VGPRs, and no SGPR beyond those that any call needs.
// EXACT-LABEL: {{^}}hcprintf.printf_begin:
// EXACT: ; TotalNumSgprs: 36
// EXACT: ; NumVgprs: 6
// EXACT-LABEL: {{^}}hcprintf.append_args:
// EXACT: ; TotalNumSgprs: 36
// EXACT: ; NumVgprs: 6

// Beyond the calls, twelve arguments need only a register for each float that they compute, and
// the load after them stays scalar.
// CHECK-LABEL: {{^}}many_arguments:
// CHECK-NOT: global_load
// EXACT: ; NumVgprs: {{([789]|1[01])$}}
// BARE-LABEL: {{^}}many_arguments:
// BARE: global_load
KERNEL void many_arguments(int *out, const int *in, int n) {
  int i = LANE;
  if (n < 0)
    printf("%d %d %d %d %f %f %f %f %ld %ld %p %p\n", i + 1, i + 2, i + 3, i * 5, i * 0.5f,
           i * 1.5f, i * 2.5f, i * 3.5f, (long)n << 1, (long)n << 2, in + i, out + i + 1);
  out[i] = in[n];
}

struct keys {
  unsigned each[46];
};

// So many uniform values are live across the print that its SGPRs could cost a wave.
// CHECK-LABEL: {{^}}many_scalars:
// EXACT: ; Occupancy: 8
KERNEL void many_scalars(float *x, int n, keys given) {
  for (int i = LANE; i < n; i += 256) {
    if (x[i] != x[i])
      printf("NaN %f at %d\n", x[i], i);
    unsigned hash = i;
#pragma unroll
    for (unsigned key : given.each)
      hash = (hash ^ key) * 3;
    x[i] = hash;
  }
}
