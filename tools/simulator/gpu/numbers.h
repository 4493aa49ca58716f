// Bit fields and floating-point formats.
#ifndef HCPRINTF_SIM_NUMBERS_H
#define HCPRINTF_SIM_NUMBERS_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

static inline uint64_t low_bits(uint64_t value, unsigned bits) {
  return bits >= 64 ? value : value & ((UINT64_C(1) << bits) - 1);
}

static inline uint64_t extend(uint64_t value, unsigned bits, bool is_signed) {
  uint64_t sign = is_signed && bits && bits < 64 ? UINT64_C(1) << (bits - 1) : 0;
  return (low_bits(value, bits) ^ sign) - sign;
}

static inline uint64_t reverse_bits(uint64_t value, unsigned width) {
  uint64_t reversed = 0;
  for (unsigned bit = 0; bit < width; ++bit)
    reversed |= (value >> bit & 1) << (width - 1 - bit);
  return reversed;
}

static inline double as_double(uint64_t bits) {
  double value;
  memcpy(&value, &bits, sizeof value);
  return value;
}

static inline uint64_t double_bits(double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  return bits;
}

// `bits` is 16, 32 or 64. Encoding rounds to the nearest, ties to even.
double sim_decode_float(uint64_t encoded, unsigned bits);
uint64_t sim_encode_float(double value, unsigned bits);
bool sim_is_subnormal(uint64_t encoded, unsigned bits);

// The next number of a seeded sequence.
uint64_t sim_random(uint64_t *state);

#endif
