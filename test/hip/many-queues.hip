// Streams on every hardware queue that HIP makes print, from several threads, and the program ends
// cleanly. docs/troubleshooting.md says why each stream prints first from one thread.
// REQUIRES: simulated
// RUN: %{hip6-gfx90a} %{lean} %s -o %t
// RUN: env GPU_MAX_HW_QUEUES=6 %{exec-gfx90a} %t | sort -n | diff - <(seq 0 47)
#include "lean.h"

#include <pthread.h>

__global__ void say(int number) { printf("%d\n", number); }

enum { STREAMS = 24, PRIORITIES = 3 };
static hipStream_t streams[STREAMS];

static void *launch(void *stream) {
  int i = static_cast<hipStream_t *>(stream) - streams;
  say<<<1, 1, 0, streams[i]>>>(STREAMS + i);
  return nullptr;
}

int main() {
  for (int i = 0; i < STREAMS; ++i) {
    MUST(hipStreamCreateWithPriority(&streams[i], 0, i % PRIORITIES - 1));
    say<<<1, 1, 0, streams[i]>>>(i);
  }
  finish();
  pthread_t threads[STREAMS];
  for (int i = 0; i < STREAMS; ++i)
    if (pthread_create(&threads[i], nullptr, launch, &streams[i]) != 0)
      return 1;
  for (pthread_t thread : threads)
    pthread_join(thread, nullptr);
  finish();
}
