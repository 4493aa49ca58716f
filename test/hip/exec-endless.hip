// A kernel that never ends, in a program that never flushes: `exec` loses no text, can stop the
// kernel, and shows on a terminal that it is still at work.
// REQUIRES: simulated
// RUN: %{hip5} %{lean} %s -o %t.5
// RUN: %{hip6-gfx90a} %{lean} %s -o %t
//
// The text is in the pipe while the kernel runs, although its last line has no end.
// RUN: %S/Inputs/until.py 'no newline' hcprintf exec -- %t | FileCheck %s --match-full-lines
// RUN: %S/Inputs/until.py 'no newline' hcprintf exec -- %t.5 | FileCheck %s --match-full-lines
// CHECK:      launching
// CHECK-NEXT: before the hang, no newline
//
// The limit is not for HIP's own kernels, such as the one that sets the memory.
// RUN: not --crash hcprintf exec --max-instructions 20 -- %t 2>&1 | FileCheck %s --check-prefix=LIMIT
// LIMIT:      launching
// LIMIT-NEXT: error: the limit of 20 instructions is reached: kernel {{.*}}spin
//
// RUN: %S/Inputs/until.py --terminal 'have ended' hcprintf exec -- %t > %t.terminal & \
// RUN: %{root}/test/cli/Inputs/exits-with.sh 124 timeout 4 hcprintf exec -- %t > %t.file; wait $!
// RUN: FileCheck %s --check-prefix=PROGRESS < %t.terminal
// RUN: not grep hcprintf: %t.file
// PROGRESS: hcprintf: note: kernel spin(int volatile*) has run for {{[3-9]}} s and {{[1-9][0-9]+}}
// PROGRESS-SAME: instructions; 5 of its 6 waves have ended
#include "lean.h"

__global__ void spin(volatile int *go) {
  if (__builtin_amdgcn_workgroup_id_x() != 0 || __builtin_amdgcn_workitem_id_x() != 0)
    return;
  printf("before the hang, no newline");
  while (!*go) {
  }
}

int main() {
  enum { BYTES = 1 << 16 };
  int *go;
  MUST(hipMalloc(&go, BYTES));
  MUST(hipMemset(go, 0, BYTES));
  finish();
  puts("launching");
  spin<<<3, 65>>>(go);
  finish();
}
