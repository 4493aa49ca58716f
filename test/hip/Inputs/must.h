// Ends a test program when a call of HIP fails.
#pragma once
#include <hip/hip_runtime_api.h>

#include <stdio.h>
#include <stdlib.h>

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
