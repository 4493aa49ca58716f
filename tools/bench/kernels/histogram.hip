// A histogram of bytes. A block counts in LDS with atomics, and then adds its counts to the grid's.
// It has no floating point, and few registers.
#include "kernel.h"

enum { BINS = 256, THREADS = 64, USED_BINS = 200 };

BLOCK_OF(THREADS) void histogram(unsigned *out, const unsigned *in, const unsigned *, int n) {
  SHARED unsigned counts[BINS];
  int t = LANE;
  for (int bin = t; bin < BINS; bin += THREADS)
    counts[bin] = 0;
  sync_block();
  for (int k = 0; k < n; ++k) {
    int at = (BLOCK * n + k) * THREADS + t;
    unsigned word = in[at], highest = 0;
    UNROLL for (int shift = 0; shift < 32; shift += 8) {
      unsigned bin = word >> shift & 0xff;
      highest = bin > highest ? bin : highest;
      __hip_atomic_fetch_add(&counts[bin], 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
    }
    REPORT_IF(highest >= USED_BINS, highest / 255.f, at, word, k / 64.f, n, in + at);
  }
  sync_block();
  for (int bin = t; bin < BINS; bin += THREADS)
    __hip_atomic_fetch_add(&out[bin], counts[bin], __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}
