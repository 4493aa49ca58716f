// Streams on every hardware queue that HIP makes print, from several threads, and the program ends
// cleanly. docs/troubleshooting.md says why each stream prints first from one thread.
// UNSUPPORTED: real-hip5
// RUN: %{hip6-gfx90a} %{ours} %s -o %t
// RUN: %{exec-gfx90a} %t | sort -n | diff - <(seq 0 47)
// RUN: env GPU_MAX_HW_QUEUES=8 %{exec-gfx90a} %t | sort -n | diff - <(seq 0 47)
#include "program.h"

#include <thread>
#include <vector>

__global__ void say(int number) { printf("%d\n", number); }

int main() {
  enum { STREAMS = 24, PRIORITIES = 3 };
  hipStream_t streams[STREAMS];
  for (int i = 0; i < STREAMS; ++i) {
    MUST(hipStreamCreateWithPriority(&streams[i], 0, i % PRIORITIES - 1));
    say<<<1, 1, 0, streams[i]>>>(i);
  }
  finish();
  std::vector<std::thread> threads(STREAMS);
  for (int i = 0; i < STREAMS; ++i)
    threads[i] = std::thread([&streams, i] { say<<<1, 1, 0, streams[i]>>>(STREAMS + i); });
  for (std::thread &thread : threads)
    thread.join();
  finish();
}
