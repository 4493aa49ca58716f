// The copies of a print share one format.
//
// RUN: %{hip-ir} -fpass-plugin=%{plugin} -O2 %s > %t.ll
// RUN: grep -c 'call .*@hcprintf.printf_begin' %t.ll | grep -x 16
// RUN: grep -o 'a negative value' %t.ll | count 1
#include "mini.h"

KERNEL void k(const int *values) {
#pragma unroll
  for (int i = 0; i < 16; ++i)
    if (values[i] < 0)
      printf("a negative value: %d\n", values[i]);
}
