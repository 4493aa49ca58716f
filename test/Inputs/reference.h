// Runs a kernel on the CPU, a thread at a time. everywhere.py writes the main that uses it.
#pragma once
#include "mini.h"

#include <stdlib.h>

#ifdef __cplusplus
struct any_pointer {
  void *address;
  template <typename T> operator T *() const { return static_cast<T *>(address); }
};
#define POINTER(address) (any_pointer{(void *)(address)})
#else
#define POINTER(address) ((void *)(address))
#endif

// Ends each thread's output with `mark`, on both streams.
#define LAUNCH(call, mark, grid_x, blocks, block_x, threads)                                       \
  for (u64 i = 0; i < (u64)(blocks) * (threads); ++i) {                                            \
    host_block = i / (threads) % (grid_x);                                                         \
    host_lane = i % (block_x);                                                                     \
    call;                                                                                          \
    fputs(mark, stdout);                                                                           \
    fputs(mark, stderr);                                                                           \
  }
