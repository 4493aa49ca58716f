// What the options `only` and `prefix` need beyond LLVM's intrinsics.
#include "wave.h"

uint32_t hc_is_first_in_wave(void) { return is_first_lane(); }

uint32_t hc_decimal_length(uint64_t number) {
  enum { MOST_DIGITS = 20 };
  uint32_t digits = 1;
#pragma clang loop unroll(disable)
  for (uint64_t power = 10; digits < MOST_DIGITS && number >= power; power *= 10)
    ++digits;
  return digits;
}
