// Attention with a running softmax. A thread holds one query and its output, and the keys and
// values pass through LDS.
#include "kernel.h"

enum { HEAD = 32, KEYS = 16, THREADS = 64 };

BLOCK_OF(THREADS) void attention(float *out, const float *queries, const float *cache, int n) {
  SHARED float tile[KEYS][2 * HEAD]; // A key, and then its value.
  int t = LANE, query = BLOCK * THREADS + t;
  float q[HEAD], o[HEAD] = {}, most = -1e30f, sum = 0;
  UNROLL for (int d = 0; d < HEAD; ++d) { q[d] = queries[query * HEAD + d]; }
  for (int first = 0; first < n; first += KEYS) {
    for (int k = 0; k < KEYS; ++k)
      tile[k][t] = cache[(first + k) * 2 * HEAD + t];
    sync_block();
#pragma nounroll
    for (int k = 0; k < KEYS; ++k) {
      float score = 0;
      UNROLL for (int d = 0; d < HEAD; ++d) { score += q[d] * tile[k][d]; }
      REPORT_IF(score != score, score, query, first + k, most, n, cache);
      float next = __builtin_fmaxf(most, score);
      float fade = exponential(most - next), weight = exponential(score - next);
      UNROLL for (int d = 0; d < HEAD; ++d) { o[d] = o[d] * fade + weight * tile[k][HEAD + d]; }
      sum = sum * fade + weight;
      most = next;
    }
    sync_block();
  }
  UNROLL for (int d = 0; d < HEAD; ++d) {
    out[query * HEAD + d] = o[d] * __builtin_amdgcn_rcpf(sum);
  }
}
