// C = A B for square matrices. A block makes a 64 by 64 tile, and a thread 8 by 8 of that.
#include "kernel.h"

enum { TILE = 64, DEPTH = 8, PATCH = 8 };

BLOCK_OF(64) void matmul(float *c, const float *a, const float *b, int n) {
  SHARED float left[DEPTH][TILE], top[DEPTH][TILE];
  int t = LANE, row = BLOCK / (n / TILE) * TILE, column = BLOCK % (n / TILE) * TILE;
  int y = t / PATCH * PATCH, x = t % PATCH * PATCH;
  float sum[PATCH][PATCH] = {};
  for (int k = 0; k < n; k += DEPTH) {
    UNROLL for (int d = 0; d < DEPTH; ++d) {
      left[d][t] = a[(row + t) * n + k + d];
      top[d][t] = b[(k + d) * n + column + t];
    }
    sync_block();
#pragma nounroll
    for (int d = 0; d < DEPTH; ++d)
      UNROLL for (int i = 0; i < PATCH * PATCH; ++i) {
        sum[i / PATCH][i % PATCH] += left[d][y + i / PATCH] * top[d][x + i % PATCH];
      }
    REPORT_IF(sum[0][0] != sum[0][0], sum[0][0], t, k, sum[1][1], n, a);
    sync_block();
  }
  UNROLL for (int i = 0; i < PATCH * PATCH; ++i) {
    c[(row + y + i / PATCH) * n + column + x + i % PATCH] = sum[i / PATCH][i % PATCH];
  }
}
