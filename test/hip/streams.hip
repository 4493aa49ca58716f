// Kernels on two streams take turns, so both must run and print at once. Then an event orders the
// streams, and a callback follows.
// RUN: %{hip5} %{ours} %s -o %t
// RUN: %{exec-gfx90a} %t | FileCheck %s --match-full-lines
// RUN: %{hip6-gfx942} %{ours} %s -o %t
// RUN: %{exec-gfx942} %t | FileCheck %s --match-full-lines
#include "program.h"

__global__ void play(const char *word, int first, int *turn) {
  for (int mine = first; mine < 6; mine += 2) {
    while (__atomic_load_n(turn, __ATOMIC_ACQUIRE) != mine)
      __builtin_amdgcn_s_sleep(1);
    printf("%d %s\n", mine, word);
    __atomic_store_n(turn, mine + 1, __ATOMIC_RELEASE);
  }
}

__global__ void conclude(const int *turn) { printf("%d turns\n", *turn); }

struct table {
  int turn;
  char words[2][8];
};

int main() {
  table *shared;
  MUST(hipHostMalloc(&shared, sizeof *shared, hipHostMallocCoherent));
  *shared = {0, {"ping", "pong"}};
  hipStream_t streams[2];
  hipEvent_t last_turn;
  MUST(hipEventCreate(&last_turn));
  for (hipStream_t &stream : streams)
    MUST(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  for (int player : {1, 0})
    play<<<1, 1, 0, streams[player]>>>(shared->words[player], player, &shared->turn);

  MUST(hipEventRecord(last_turn, streams[1]));
  MUST(hipStreamWaitEvent(streams[0], last_turn, 0));
  conclude<<<1, 1, 0, streams[0]>>>(&shared->turn);
  MUST(hipStreamAddCallback(
      streams[0], [](hipStream_t, hipError_t, void *) { puts("called back"); }, nullptr, 0));
  finish();
  for (hipStream_t stream : streams)
    MUST(hipStreamDestroy(stream));
}

// CHECK:      0 ping
// CHECK-NEXT: 1 pong
// CHECK-NEXT: 2 ping
// CHECK-NEXT: 3 pong
// CHECK-NEXT: 4 ping
// CHECK-NEXT: 5 pong
// CHECK-NEXT: 6 turns
// CHECK-NEXT: called back
