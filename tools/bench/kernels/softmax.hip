// The softmax of rows of 2,048 values. A block takes a row at a time, and holds it in registers.
#include "kernel.h"

enum { THREADS = 64, EACH = 32 };

template <typename Combine> static DEV float reduce(float value, Combine combine) {
  SHARED float values[THREADS];
  for (int distance = THREADS / 2; distance; distance /= 2) {
    values[LANE] = value;
    sync_block();
    value = combine(value, values[LANE ^ distance]);
    sync_block();
  }
  return value;
}

BLOCK_OF(THREADS) void softmax(float *out, const float *in, const float *scales, int n) {
  int t = LANE;
  for (int row = BLOCK * n; row < (int)(BLOCK + 1) * n; ++row) {
    u64 start = (u64)row * THREADS * EACH + t;
    float x[EACH], most = -1e30f, sum = 0;
    UNROLL for (int i = 0; i < EACH; ++i) {
      x[i] = in[start + i * THREADS] * scales[row];
      most = __builtin_fmaxf(most, x[i]);
    }
    most = reduce(most, [](float a, float b) { return __builtin_fmaxf(a, b); });
    UNROLL for (int i = 0; i < EACH; ++i) { sum += x[i] = exponential(x[i] - most); }
    sum = reduce(sum, [](float a, float b) { return a + b; });
    REPORT_IF(!(sum > 0), sum, t, row, most, n, in);
    UNROLL for (int i = 0; i < EACH; ++i) {
      out[start + i * THREADS] = x[i] * __builtin_amdgcn_rcpf(sum);
    }
  }
}
