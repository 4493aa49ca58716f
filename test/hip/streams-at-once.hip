// Kernels on two streams wait for each other, so both run and print at once, through two buffers.
// UNSUPPORTED: real-hip5
// RUN: %{hip6-gfx1100} %{ours} %s -o %t
// RUN: %{exec-gfx1100} %t | FileCheck %s --match-full-lines
#include "program.h"

__global__ void play(int player, int *turn) {
  for (int mine = player; mine < 4; mine += 2) {
    while (__atomic_load_n(turn, __ATOMIC_ACQUIRE) != mine)
      __builtin_amdgcn_s_sleep(1);
    printf("%d %s\n", mine, player ? "pong" : "ping");
    __atomic_store_n(turn, mine + 1, __ATOMIC_RELEASE);
  }
}

int main() {
  int *turn;
  MUST(hipHostMalloc(&turn, sizeof *turn, hipHostMallocCoherent));
  *turn = 0;
  for (int player : {1, 0}) {
    hipStream_t stream;
    MUST(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
    play<<<1, 1, 0, stream>>>(player, turn);
  }
  finish();
}

// CHECK:      0 ping
// CHECK-NEXT: 1 pong
// CHECK-NEXT: 2 ping
// CHECK-NEXT: 3 pong
