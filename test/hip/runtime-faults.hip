// Two faults of AMD's runtimes that docs/troubleshooting.md describes, and the ways around them.
// REQUIRES: simulated, full
// RUN: %{hip5} %{lean} %s -o %t.5
// RUN: %{hip6-gfx90a} %{lean} %s -o %t.6
//
// RUN: not --crash hcprintf exec -- %t.5 u 2>&1 | grep 'Memobj map does not have ptr'
// RUN: hcprintf exec -- %t.6 urp | diff - <(echo printed)
//
// With a GPU that it does not know, HIP 5 crashes. That must not lose the reason.
// RUN: not --crash hcprintf exec --gpu gfx1100 -- %t.5 p 2>&1 | grep 'does not know gfx1100'
//
// hipDeviceReset frees the hostcall buffer of a queue that lives on.
// RUN: env AMD_LOG_LEVEL=4 hcprintf exec -- %t.6 prx 2>&1 | FileCheck %s
// CHECK: Created hostcall buffer [[BUFFER:0x[0-9a-f]+]]
// CHECK: hipDeviceReset (
// CHECK: Free hsa memory [[BUFFER]]
// CHECK: hipDeviceReset: Returned hipSuccess
// RUN: hcprintf exec -- %t.5 prp | diff - <(echo printed; echo printed)
#include "lean.h"

#include <unistd.h>

__global__ void print() { printf("printed\n"); }

int main(int, char **argv) {
  alignas(4096) static char page[4096];
  for (const char *step = argv[1]; *step; ++step) {
    if (*step == 'u') {
      MUST(hipHostRegister(page, sizeof page, hipHostRegisterDefault));
      MUST(hipHostUnregister(page));
    } else if (*step == 'r') {
      MUST(hipDeviceReset());
    } else if (*step == 'p') {
      print<<<1, 1>>>();
      finish();
    } else {
      _exit(0);
    }
  }
}
