// Lennard-Jones forces, in double precision. A thread has a particle and a list of n neighbours, and
// its check is inside the divergent branch for those that are near enough.
#include "kernel.h"

enum { PARTICLES = 4096 };

struct vector {
  double x, y, z;
};

BLOCK_OF(256) void molecules(vector *forces, const vector *places, const int *neighbours, int n) {
  int i = BLOCK * 256 + LANE;
  vector own = places[i], force = {};
  double energy = 0;
  for (int k = 0; k < n; ++k) {
    int j = neighbours[k * PARTICLES + i];
    vector d = {own.x - places[j].x, own.y - places[j].y, own.z - places[j].z};
    double squared = d.x * d.x + d.y * d.y + d.z * d.z + 0.25;
    if (squared > 6.25)
      continue;
    double inverse = 1 / squared, sixth = inverse * inverse * inverse;
    double strength = 48 * sixth * (sixth - 0.5) * inverse;
    REPORT_IF(strength > 1e12, strength, i, j, squared, k, places + j);
    force = {force.x + strength * d.x, force.y + strength * d.y, force.z + strength * d.z};
    energy += 4 * sixth * (sixth - 1);
  }
  forces[i] = force;
  forces[PARTICLES + i].x = energy;
}
