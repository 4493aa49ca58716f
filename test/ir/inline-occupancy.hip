// In each of these kernels, either a call or inlining costs a wave, and `inline=auto` must take the
// other. If the figures for `never` and `always` change, find sizes at which they still differ.
//
// REQUIRES: llvm22
// DEFINE: %{compile} = %{hip-device} -O2 -S %s -o -
// RUN: waves() { HCPRINTF_OPTIONS=inline=$1 %{compile} --offload-arch=gfx90a -D$2 \
// RUN:   | awk '/; Occupancy:/ { print $3 }'; }
// RUN: for k in VECTORS VECTORS_IN_LOOP SCALARS SCALARS_IN_LOOP; do \
// RUN:   echo "$k: never $(waves never $k), always $(waves always $k), auto $(waves auto $k)"; \
// RUN: done | %{check-all}
//
// SGPRs cost gfx1100 no wave, so there the loop keeps its calls.
// RUN: %{compile} --offload-arch=gfx1100 -DSCALARS_IN_LOOP | grep s_swappc
//
// So it does before a uniform load, which inlining could turn into a vector load.
// RUN: %{compile} --offload-arch=gfx90a -DSCALARS_IN_LOOP -DFACTOR='factors[round]' \
// RUN:   | grep s_swappc
#include "mini.h"

#define REPORT_NAN(x)                                                                              \
  if (x != x)                                                                                      \
  printf("NaN %f at %d\n", x, LANE)
#define EACH(count) _Pragma("unroll") for (int j = 0; j < count; ++j)
#define SMALL_BLOCK __attribute__((amdgpu_flat_work_group_size(1, 256)))

struct keys {
  unsigned each[80];
};

// CHECK: VECTORS: never 8, always 7, auto 8
#ifdef VECTORS
KERNEL SMALL_BLOCK void k(float *x) {
  int i = LANE;
  float v[48], sum = 0;
  EACH(48) { sum += v[j] = x[i + j * 64]; }
  REPORT_NAN(sum);
  EACH(48) { x[i + j * 64] = v[j] * sum; }
}
#endif

// CHECK-NEXT: VECTORS_IN_LOOP: never 8, always {{[1-7]}}, auto 8
#ifdef VECTORS_IN_LOOP
KERNEL SMALL_BLOCK void k(float *x, int rounds) {
  int i = LANE;
  float v[52];
  EACH(52) { v[j] = x[i * 52 + j]; }
  for (int round = 0; round < rounds; ++round) {
    EACH(52) { v[j] = __builtin_amdgcn_exp2f(v[j]); }
    REPORT_NAN(v[0]);
  }
  EACH(52) { x[i * 52 + j] = v[j]; }
}
#endif

// CHECK-NEXT: SCALARS: never 7, always 8, auto 8
#ifdef SCALARS
KERNEL void k(float *x, keys given) {
  int i = LANE;
  float value = x[i];
  unsigned hash = value;
  EACH(80) { hash = (hash ^ given.each[j]) * 3; }
  x[i + 256] = hash;
  value *= hash;
  EACH(80) { hash = (hash + given.each[j]) * 5 >> 1; }
  x[i] = hash;
  REPORT_NAN(value);
}
#endif

// CHECK-NEXT: SCALARS_IN_LOOP: never 7, always 8, auto 8
#ifdef SCALARS_IN_LOOP
#ifndef FACTOR
#define FACTOR 1
#endif
KERNEL void k(float *x, const float *__restrict factors, int rounds, keys given) {
  for (int round = 0; round < rounds; ++round) {
    int i = round * 256 + LANE;
    REPORT_NAN(x[i]);
    unsigned hash = i;
    EACH(64) { hash = (hash ^ given.each[j]) * 3; }
    x[i] = hash * FACTOR;
  }
}
#endif
