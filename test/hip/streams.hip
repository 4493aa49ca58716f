// Events order the kernels of two streams, and a callback follows them.
//
// HIP 5.2.3 replaces its doorbell when a second hardware queue first needs one. Prints from the
// first queue then hang, with Clang's own lowering too, so there the streams share a queue.
// RUN: %if full %{ %{hip5} %{ours} %s -o %t %}
// RUN: %if full %{ env GPU_MAX_HW_QUEUES=1 %{exec-gfx90a} %t | FileCheck %s --match-full-lines %}
// RUN: %{hip6-gfx942} %{ours} %s -o %t
// RUN: %{exec-gfx942} %t | FileCheck %s --match-full-lines
#include "program.h"

__global__ void count(int stream, int *total) { printf("stream %d makes %d\n", stream, ++*total); }

int main() {
  int *total;
  hipStream_t streams[2];
  hipEvent_t done;
  MUST(hipMalloc(&total, sizeof *total));
  MUST(hipEventCreate(&done));
  for (hipStream_t &stream : streams)
    MUST(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));

  MUST(hipMemsetAsync(total, 0, sizeof *total, streams[0]));
  for (int stream : {0, 1, 0, 1}) {
    count<<<1, 1, 0, streams[stream]>>>(stream, total);
    MUST(hipEventRecord(done, streams[stream]));
    MUST(hipStreamWaitEvent(streams[1 - stream], done, 0));
  }
  MUST(hipStreamAddCallback(
      streams[0], [](hipStream_t, hipError_t, void *) { puts("called back"); }, nullptr, 0));
  finish();
  for (hipStream_t stream : streams)
    MUST(hipStreamDestroy(stream));
}

// CHECK:      stream 0 makes 1
// CHECK-NEXT: stream 1 makes 2
// CHECK-NEXT: stream 0 makes 3
// CHECK-NEXT: stream 1 makes 4
// CHECK-NEXT: called back
