// A toy cipher of 48 rounds on blocks of 32 words. The round keys are uniform and live across the
// check, so the kernel is rich in SGPRs.
#include "kernel.h"

enum { ROUNDS = 48, WORDS = 32 };

BLOCK_OF(256) void cipher(unsigned *out, const unsigned *in, const unsigned *schedule, int n) {
  unsigned keys[ROUNDS], state[WORDS] = {};
  UNROLL for (int r = 0; r < ROUNDS; ++r) { keys[r] = schedule[r]; }
  for (int block = 0; block < n; ++block) {
    int at = block * 256 + LANE;
    unsigned word = in[at];
    REPORT_IF(word >> 31, word / 65536.f, at, block, state[1] / 65536.f, n, in);
    UNROLL for (int r = 0; r < ROUNDS; ++r) {
      word = state[r % WORDS] += __builtin_rotateleft32(word ^ keys[r], 5);
    }
  }
  UNROLL for (int w = 0; w < WORDS; ++w) { out[LANE * WORDS + w] = state[w]; }
}
