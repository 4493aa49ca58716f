// A sparse matrix with n entries in each row, times a dense one of 16 columns. A thread has a row.
#include "kernel.h"

enum { COLUMNS = 16, ROWS = 4096 };

struct entry {
  int column;
  float value;
};

BLOCK_OF(256) void sparse(float *out, const entry *entries, const float *dense, int n) {
  int row = BLOCK * 256 + LANE;
  float sum[COLUMNS] = {};
  for (int k = 0; k < n; ++k) {
    entry e = entries[k * ROWS + row];
    REPORT_IF((unsigned)e.column >= ROWS, e.value, row, e.column, sum[0], k, entries);
    UNROLL for (int c = 0; c < COLUMNS; ++c) { sum[c] += e.value * dense[e.column * COLUMNS + c]; }
  }
  UNROLL for (int c = 0; c < COLUMNS; ++c) { out[row * COLUMNS + c] = sum[c]; }
}
