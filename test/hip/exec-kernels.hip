// What `hcprintf exec` adds to a run: statistics, seeds, and reports of a kernel's faults.
// REQUIRES: simulated
// RUN: %{hip6-gfx90a} %{ours} -mcode-object-version=5 %s -o %t
//
// The runtime's own kernel, for the hipMemset, does not count.
// RUN: hcprintf exec --stats -- %t print 2>&1 | FileCheck %s --check-prefix=STATS
// STATS:      kernels: 1
// STATS-NEXT: waves: 2
// STATS-NEXT: round trips: 2
// STATS-NEXT: system-scope atomics: {{[1-9][0-9]*$}}
// STATS-NEXT: instructions: {{[1-9][0-9]+$}}
// STATS-NEXT: instructions waiting aside: {{[1-9][0-9]+$}}
// STATS-NEXT: device-scope atomics: {{[0-9]+$}}
// STATS-NEXT: interrupts: {{[12]$}}
// RUN: hcprintf exec --stats -- %t race 2>&1 | FileCheck %s --check-prefix=RACE
// RACE:      round trips: 0
// RACE-NEXT: system-scope atomics: 0
// RACE:      device-scope atomics: 32
// RACE-NEXT: interrupts: 0
//
// A race between waves goes the same way for one seed, and another way for the next.
// RUN: hcprintf exec --seed 1 -- %t race > %t.1
// RUN: hcprintf exec --seed 1 -- %t race | diff %t.1 -
// RUN: hcprintf exec --seed 2 -- %t race > %t.2
// RUN: not cmp -s %t.1 %t.2
//
// RUN: ! hcprintf exec --stats -- %t overrun > %t.out 2>&1
// RUN: FileCheck %s --check-prefix=FAULT < %t.out
// FAULT:      about to overrun
// FAULT-NEXT: hcprintf: error: {{.*}}overrun{{.*}}wave 0{{.*}}global_store_dword
// FAULT-NEXT: kernels: 1
//
// RUN: hcprintf exec -- %t share 2>&1 | FileCheck %s --check-prefix=MISSING
// MISSING:      hcprintf: error: the simulator's HSA library does not have hsa_amd_ipc_memory_create
// MISSING-NEXT: refused
//
// A tree that was moved works, although LD_PRELOAD cannot hold a path with a space.
// RUN: rm -rf %t.tree && mkdir -p '%t.tree/a b'/{bin,lib}
// RUN: cp %{build}/bin/hcprintf '%t.tree/a b/bin'
// RUN: not '%t.tree/a b/bin/hcprintf' exec -- true 2>&1 | FileCheck %s --check-prefix=INCOMPLETE
// RUN: cp %{build}/lib/libhcprintf-standin.so '%t.tree/a b/lib'
// RUN: '%t.tree/a b/bin/hcprintf' exec -- %t print | count 2
// RUN: mv '%t.tree/a b' %t.tree/a:b
// RUN: not %t.tree/a:b/bin/hcprintf exec -- true 2>&1 | FileCheck %s --check-prefix=COLON
// INCOMPLETE: cannot find libhcprintf-standin.so
// COLON: the loader splits a path at ':'
#include "program.h"

#include <string>

enum { WORDS = 1024, RACERS = 32 };

__global__ void print() { printf("block %u\n", (unsigned)blockIdx.x); }

__global__ void race(int *words) { words[1 + atomicAdd(words, 1)] = blockIdx.x; }

extern "C" __global__ void overrun(int *words) {
  printf("about to overrun\n");
  words[WORDS] = 1;
}

int main(int, char **argv) {
  const std::string mode = argv[1];
  int *words, order[RACERS];
  MUST(hipMalloc(&words, WORDS * sizeof *words));
  MUST(hipMemset(words, 0, WORDS * sizeof *words));
  if (mode == "print") {
    print<<<2, 1>>>();
  } else if (mode == "overrun") {
    overrun<<<1, 1>>>(words);
  } else if (mode == "share") {
    hipIpcMemHandle_t handle;
    puts(hipIpcGetMemHandle(&handle, words) == hipSuccess ? "shared" : "refused");
    return 0;
  } else {
    race<<<RACERS, 1>>>(words);
    MUST(hipMemcpy(order, words + 1, sizeof order, hipMemcpyDeviceToHost));
    for (int block : order)
      printf("%d\n", block);
  }
  finish();
}
