// A word that the optimiser makes constant keeps its meaning, whatever its bits look like.
//
// RUN: %{everywhere} --targets=gfx90a --frontends=hip,plain --flags=-Wno-format %s -- --seeds 1
#include "mini.h"

static DEV void show(u64 word) { printf("%x %d %hhu %c|%lx\n", word, word, word, word, word); }

static DEV void show_real(double real) { printf("%a\n", real); }

KERNEL void k() {
  show(0x123456789abcde41);
  show(0x3ff0000000000042);
  show(-190);
  show(0x100000043);
  show_real(1.5);
  show_real(0x1p-1074);
}
