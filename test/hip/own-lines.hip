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
// A limit counts whole lines, by the print that starts them: on each device, 3 rows and 3 of the
// logger's. hcprintf_control starts it again.
// RUN: %{with} only=all limit=3 -- %t rows 2> %t.err | sort > %t.out
// RUN: grep ^row %t.out | count 6 && grep '^lane .* bytes$' %t.out | count 6 && count 12 < %t.out
// RUN: grep ^row %t.out | not grep -vFx -f %t.expected
// RUN: grep "limit=3 reached; .* start with 'row of lane %%d:'" %t.err | count 2
// RUN: %{with} only=all limit=1 -- %t control 2> %t.err | grep ^row | count 2
//
// A launch does not go on with the line of an earlier one whose arguments had the same address.
// RUN: %{with} only=all -- %t many | sort | uniq -c | diff - <(printf '%%7d %%s\n' 400 'lane 0 got to')
//
// What has no newline comes out when the kernel dies or the program is ended, each thread's on its line.
// RUN: for death in trap store assert interrupt; do \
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

#include <dlfcn.h>
#include <signal.h>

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
  for (int i = 0; i < 400 && argv[1][0] == 'm'; ++i) {
    die<<<1, 1>>>(0, 0, nullptr);
    finish();
  }
  for (int i = 0; i < 2 && argv[1][0] == 'c'; ++i) {
    rows<<<1, 2>>>(1);
    ((int (*)(const char *))dlsym(RTLD_DEFAULT, "hcprintf_control"))("");
  }
  if (argv[1][0] == 'm' || argv[1][0] == 'c')
    return 0;
  if (argv[1][0] != 'r') {
    if (argc > 2)
      flockfile(stdout);
    die<<<1, 2>>>(argv[1][0], argc > 2 ? 0 : 2, (int *)16);
    finish();
    return argv[1][0] == 'i' && raise(SIGTERM);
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
