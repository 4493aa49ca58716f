// A line appears while its kernel still runs: one that then traps, and one that never ends.
// RUN: %if full %{ %{hip5} %{ours} %s -o %t %}
// RUN: %if full %{ %{dies} %{exec-gfx90a} %t trap > %t.out %}
// RUN: %if full %{ FileCheck %s --check-prefix=TRAP --implicit-check-not={{.}} < %t.out %}
// RUN: %if full %{ %{exec-gfx90a} %t | FileCheck %s --check-prefix=ENDLESS %}
// RUN: %{hip6-gfx1201} %{ours} %s -o %t
// RUN: %{dies} %{exec-gfx1201} %t trap > %t.out
// RUN: FileCheck %s --check-prefix=TRAP --implicit-check-not={{.}} < %t.out
// RUN: %{exec-gfx1201} %t | FileCheck %s --check-prefix=ENDLESS
#include "program.h"

#include <unistd.h>

__global__ void give_up(int n) {
  printf("giving up at %d\n", n); // TRAP: giving up at 3
  __builtin_trap();
}

__global__ void spin(int n, volatile int *rounds) {
  printf("stuck at %d\n", n); // ENDLESS: stuck at 3
  for (;;)
    *rounds = 1;
}

int main(int argc, char **) {
  flush_each_line();
  if (argc > 1) {
    give_up<<<1, 1>>>(3);
    finish();
    return 0;
  }
  int *rounds;
  MUST(hipHostMalloc(&rounds, sizeof *rounds, hipHostMallocCoherent));
  *rounds = 0;
  spin<<<1, 1>>>(3, rounds);
  MUST(hipGetLastError());
  while (!__atomic_load_n(rounds, __ATOMIC_ACQUIRE))
    usleep(1000);
  puts(hipGetErrorName(hipStreamQuery(nullptr))); // ENDLESS-NEXT: hipErrorNotReady
  _exit(0);                                       // exit would wait for the kernel.
}
