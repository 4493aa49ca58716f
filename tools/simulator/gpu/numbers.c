#include "simulator/gpu/numbers.h"

#include <math.h>

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7c00, HALF_NAN = 0x7e00, HALF_ONE = 0x400 };

static double decode_half(uint64_t encoded) {
  int exponent = (int)(encoded >> 10 & 31), fraction = (int)(encoded % HALF_ONE);
  double magnitude = exponent == 31  ? (fraction ? NAN : INFINITY)
                     : exponent == 0 ? ldexp(fraction, -24)
                                     : ldexp(HALF_ONE + fraction, exponent - 25);
  return encoded & HALF_SIGN ? -magnitude : magnitude;
}

static uint64_t encode_half(double value) {
  uint64_t sign = signbit(value) ? HALF_SIGN : 0;
  double magnitude = fabs(value);
  if (isnan(value))
    return sign | HALF_NAN;
  if (magnitude >= 0x1p16)
    return sign | HALF_INFINITY;
  int exponent = magnitude < 0x1p-14 ? -14 : ilogb(magnitude);
  // The leading one, and a carry out of the rounding, add to the exponent field.
  return sign | (uint64_t)((exponent + 14) * HALF_ONE + lrint(ldexp(magnitude, 10 - exponent)));
}

typedef union single {
  float value;
  uint32_t bits;
} single;

double sim_decode_float(uint64_t encoded, unsigned bits) {
  if (bits == 32)
    return (single){.bits = (uint32_t)encoded}.value;
  return bits == 16 ? decode_half(encoded) : as_double(encoded);
}

uint64_t sim_encode_float(double value, unsigned bits) {
  if (bits == 32)
    return (single){.value = (float)value}.bits;
  return bits == 16 ? encode_half(value) : double_bits(value);
}

bool sim_is_subnormal(uint64_t encoded, unsigned bits) {
  uint64_t magnitude = low_bits(encoded, bits - 1);
  return magnitude && !(magnitude >> (bits == 16 ? 10 : bits == 32 ? 23 : 52));
}

// SplitMix64.
uint64_t sim_random(uint64_t *state) {
  uint64_t value = *state += UINT64_C(0x9e3779b97f4a7c15);
  value = (value ^ value >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
  value = (value ^ value >> 27) * UINT64_C(0x94d049bb133111eb);
  return value ^ value >> 31;
}
