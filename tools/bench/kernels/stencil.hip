// A 25-point star stencil in three dimensions. A thread marches along z, and keeps its column's
// nine values in registers.
#include "kernel.h"

enum { RADIUS = 4 };

BLOCK_OF(256) void stencil(float *out, const float *in, const float *weights, int n) {
  int x = LANE + RADIUS, y = BLOCK + RADIUS, pitch = n + 2 * RADIUS, plane = pitch * pitch;
  float column[2 * RADIUS + 1];
  UNROLL for (int z = 0; z < 2 * RADIUS; ++z) { column[z + 1] = in[z * plane + y * pitch + x]; }
  for (int z = RADIUS; z < n + RADIUS; ++z) {
    int at = z * plane + y * pitch + x;
    UNROLL for (int r = 0; r < 2 * RADIUS; ++r) { column[r] = column[r + 1]; }
    column[2 * RADIUS] = in[at + RADIUS * plane];
    float value = weights[0] * column[RADIUS];
    UNROLL for (int r = 1; r <= RADIUS; ++r) {
      value += weights[r] * (column[RADIUS - r] + column[RADIUS + r] + in[at - r] + in[at + r] +
                             in[at - r * pitch] + in[at + r * pitch]);
    }
    REPORT_IF(value > 1e30f, value, x, z, column[RADIUS], y, in);
    out[at] = value;
  }
}
