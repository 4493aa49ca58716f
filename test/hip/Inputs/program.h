// What the test programs share.
#pragma once
#include <hip/hip_runtime.h>

#include <cstdio>
#include <cstdlib>

#define MUST(call) must(call, #call)

inline void must(hipError_t status, const char *call) {
  if (status == hipSuccess)
    return;
  fprintf(stderr, "%s: %s\n", call, hipGetErrorName(status));
  exit(1);
}

// Waits for the kernels, and fails if one could not start or end.
inline void finish() {
  MUST(hipGetLastError());
  MUST(hipDeviceSynchronize());
}

// HIP never flushes what a kernel prints, and it aborts after a trap.
inline void flush_each_line() { setvbuf(stdout, nullptr, _IOLBF, 0); }
