// Numbers on the command line and in dumps.
#include "hcprintf/run/run.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const run_type types[] = {
    {"i8", RUN_SIGNED, 1, 0},    {"i16", RUN_SIGNED, 2, 0},   {"i32", RUN_SIGNED, 4, 0},
    {"i64", RUN_SIGNED, 8, 0},   {"u8", RUN_UNSIGNED, 1, 0},  {"u16", RUN_UNSIGNED, 2, 0},
    {"u32", RUN_UNSIGNED, 4, 0}, {"u64", RUN_UNSIGNED, 8, 0}, {"f16", RUN_REAL, 2, 10},
    {"bf16", RUN_REAL, 2, 7},    {"f32", RUN_REAL, 4, 23},    {"f64", RUN_REAL, 8, 52},
};

const run_type *run_find_type(const char *name, size_t length) {
  for (size_t i = 0; i < sizeof types / sizeof *types; ++i)
    if (strlen(types[i].name) == length && strncmp(types[i].name, name, length) == 0)
      return &types[i];
  return NULL;
}

static uint64_t sign_bit(const run_type *type) { return UINT64_C(1) << (8 * type->size - 1); }
static uint64_t hidden_bit(const run_type *type) { return UINT64_C(1) << type->fraction_bits; }
static uint64_t infinity(const run_type *type) { return sign_bit(type) - hidden_bit(type); }

// The exponent of the smallest normal number.
static int min_exponent(const run_type *type) {
  return 1 - (int)(infinity(type) >> type->fraction_bits) / 2;
}

// Rounds to the nearest, ties to even. C has no portable half or bfloat to do it.
static uint64_t encode_magnitude(const run_type *type, double value) {
  if (!isfinite(value))
    return infinity(type) | (isnan(value) ? hidden_bit(type) / 2 : 0);
  int lowest = min_exponent(type);
  int exponent = value < ldexp(1, lowest) ? lowest : ilogb(value);
  // A significand that rounds up to the next power of two carries into the exponent.
  return (uint64_t)(exponent - lowest) * hidden_bit(type) +
         (uint64_t)nearbyint(ldexp(value, type->fraction_bits - exponent));
}

static double decode_magnitude(const run_type *type, uint64_t bits) {
  if (bits >= infinity(type))
    return bits == infinity(type) ? INFINITY : NAN;
  uint64_t steps = bits < hidden_bit(type) ? 0 : bits / hidden_bit(type) - 1;
  return ldexp((double)(bits - steps * hidden_bit(type)),
               min_exponent(type) + (int)steps - type->fraction_bits);
}

static const char *parse_real(const char *text, const run_type *type, uint64_t *bits) {
  char *end;
  errno = 0;
  double value = type->size == sizeof(float) ? strtof(text, &end) : strtod(text, &end);
  uint64_t magnitude = encode_magnitude(type, fabs(value));
  *bits = magnitude | (signbit(value) ? sign_bit(type) : 0);
  bool too_large = magnitude >= infinity(type) && (isfinite(value) || errno == ERANGE);
  return end == text || too_large ? NULL : end;
}

const char *run_parse_value(const char *text, const run_type *type, uint64_t *bits) {
  if (type->kind == RUN_REAL)
    return parse_real(text, type, bits);
  if (type->kind == RUN_UNSIGNED)
    return cli_parse_unsigned(text, 2 * sign_bit(type) - 1, bits);
  if (*text != '-')
    return cli_parse_unsigned(text, sign_bit(type) - 1, bits);
  const char *end = cli_parse_unsigned(text + 1, sign_bit(type), bits);
  *bits = -*bits;
  return end;
}

void run_print_value(const run_type *type, uint64_t bits) {
  bool negative = type->kind != RUN_UNSIGNED && (bits & sign_bit(type));
  if (negative)
    putchar('-');
  if (type->kind == RUN_REAL) // With enough digits to read the same value back.
    printf("%.*g", type->size == sizeof(double) ? 17 : 9,
           decode_magnitude(type, bits & ~sign_bit(type)));
  else
    printf("%" PRIu64, negative ? 2 * sign_bit(type) - bits : bits);
}
