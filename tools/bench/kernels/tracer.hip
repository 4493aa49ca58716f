// A ray's walk through a tree of boxes. Each thread follows its own path for its own number of steps,
// and keeps the nodes that it has yet to visit on a stack in LDS.
#include "kernel.h"

enum { THREADS = 64, DEPTH = 16, AXES = 3 };

struct node {
  float low[AXES], high[AXES];
  int left, right; // 0 in a leaf.
};

struct ray {
  float origin[AXES], inverse_direction[AXES];
};

// The distance at which the ray enters the box, or infinity.
static DEV float entry(const ray &r, const node &box) {
  float near = 0, far = __builtin_inff();
  UNROLL for (int a = 0; a < AXES; ++a) {
    float one = (box.low[a] - r.origin[a]) * r.inverse_direction[a];
    float other = (box.high[a] - r.origin[a]) * r.inverse_direction[a];
    near = __builtin_fmaxf(near, __builtin_fminf(one, other));
    far = __builtin_fminf(far, __builtin_fmaxf(one, other));
  }
  return near <= far ? near : __builtin_inff();
}

BLOCK_OF(THREADS) void tracer(float *out, const ray *rays, const node *tree, int n) {
  SHARED int stack[DEPTH][THREADS];
  int t = LANE;
  for (int sample = 0; sample < n; ++sample) {
    int pixel = (BLOCK * n + sample) * THREADS + t, depth = 0;
    ray r = rays[pixel];
    float nearest = __builtin_inff();
    for (stack[depth++][t] = 0; depth;) {
      int at = stack[--depth][t];
      node box = tree[at];
      float distance = entry(r, box);
      REPORT_IF(depth + 2 > DEPTH || box.left < 0, distance, pixel, at, nearest, depth, tree + at);
      if (distance >= nearest)
        continue;
      if (box.left) {
        stack[depth++][t] = box.right;
        stack[depth++][t] = box.left;
      } else {
        nearest = distance;
      }
    }
    out[pixel] = nearest;
  }
}
