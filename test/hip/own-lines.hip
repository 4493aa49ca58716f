// With host=own, join=lines makes whole lines of any code, with one prefix each.
// REQUIRES: simulated
// DEFINE: %{with} = %{bare-exec} --gpu gfx1100 --devices 2 -- hcprintf with
// RUN: env HCPRINTF_OPTIONS='host=own;join=lines;control=launch;only=none' %{hip6-gfx1100} %{lean} \
// RUN:   -I%{root}/test/exec/Inputs %s -o %t
//
// It is a release build: silent as it is, even with the library, and woken at launch.
// RUN: %{bare-exec} --gpu gfx1100 --devices 2 -- %t rows 2>&1 | count 0
// RUN: %{with} -- %t rows 2>&1 | count 0
// RUN: %{dies} %{with} -- %t assert 2> %t.err | count 0
// RUN: grep -x "own.hip:3: die: Assertion \`n == 0' failed." %t.err
//
// The same threads of four launches, on two streams and two devices, keep their rows apart.
// RUN: %t reference | sort > %t.expected
// RUN: %{with} only=all -- %t rows | sort | diff %t.expected -
// RUN: %{with} only=all prefix=thread -- %t rows | sort > %t.out
// RUN: sed -E 's/^\[block 0,0,0 thread ([0-9]+),0,0\] (.*lane \1\b)/\2/' %t.out | sort | diff %t.expected -
// RUN: not grep -v '^\[block' %t.out
//
// What has no newline comes out when the kernel dies or the program ends, each thread's on its line.
// RUN: for death in trap store assert; do \
// RUN:   %{dies} %{with} only=all -- %t $death | FileCheck %s --match-full-lines; \
// RUN: done
// RUN: %{with} only=all -- %t end | FileCheck %s --match-full-lines
// CHECK:      whole
// CHECK-NEXT: whole
// CHECK-NEXT: lane 0 got to 1 2
// CHECK-NEXT: lane 1 got to 1 2
//
// It gives up on them, rather than hang, where the program has locked its stream.
// RUN: %if full %{ %{dies} %{with} only=all -- %t trap locked | count 0 %}
#include "lean.h"

#include "rows.h"

extern "C" __device__ void __assert_fail(const char *, const char *, unsigned, const char *);

__global__ void rows(int n) { print_rows(__builtin_amdgcn_workitem_id_x(), n); }

__global__ void die(char death, int end, int *nowhere) {
  if (end)
    printf("whole\n");
  printf("lane %d got to", __builtin_amdgcn_workitem_id_x());
  for (int i = 1; i <= end; ++i)
    printf(" %d", i);
  if (death == 't')
    __builtin_trap();
  if (death == 's')
    *nowhere = 1;
  if (death == 'a')
    __assert_fail("n == 0", "own.hip", 3, "die");
}

int main(int argc, char **argv) {
  enum { LAUNCHES = 4, LANES = 40 };
  if (argv[1][0] != 'r') {
    if (argc > 2)
      flockfile(stdout);
    die<<<1, 2>>>(argv[1][0], argc > 2 ? 0 : 2, (int *)16);
    finish();
    return 0;
  }
  for (int n = 0; n < LAUNCHES && argv[1][1] == 'e'; ++n)
    for (int lane = 0; lane < LANES; ++lane)
      print_rows(lane, 10 + n);
  for (int n = 0; n < LAUNCHES && argv[1][1] == 'o'; ++n) {
    hipStream_t stream;
    MUST(hipSetDevice(n / 2));
    MUST(hipStreamCreate(&stream));
    rows<<<1, LANES, 0, stream>>>(10 + n);
  }
  for (int device = 0; device < 2 && argv[1][1] == 'o'; ++device) {
    MUST(hipSetDevice(device));
    finish();
  }
}
