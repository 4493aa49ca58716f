// Turns each row of operations.def into a loop over lanes, and supplies what the rows call.
#include "simulator/gpu/decode.h"

#include <math.h>

#define MIN(p, q) ((p) < (q) ? (p) : (q))
#define MAX(p, q) ((p) > (q) ? (p) : (q))
#define MEDIAN(p, q, r) MAX(MIN(p, q), MIN(MAX(p, q), r))
#define NONE UINT64_MAX

static uint64_t leading_zeros(uint64_t value, unsigned width) {
  value = low_bits(value, width);
  return value ? __builtin_clzll(value) - (64 - width) : NONE;
}

// Each byte of `selectors` picks a byte of `bytes`, one of its signs, or a constant.
static uint64_t permute_bytes(uint64_t bytes, uint64_t selectors) {
  uint64_t result = 0;
  for (unsigned shift = 0; shift < 32; shift += 8) {
    unsigned pick = selectors >> shift & 0xff;
    uint64_t byte = pick < 8    ? bytes >> 8 * pick
                    : pick < 12 ? -(bytes >> (16 * (pick - 8) + 15) & 1)
                                : -(uint64_t)(pick > 12);
    result |= (byte & 0xff) << shift;
  }
  return result;
}

// Each bit of the result is the bit of `table` that the sources' bits number.
static uint64_t truth_table(uint64_t p, uint64_t q, uint64_t r, unsigned table) {
  uint64_t result = 0;
  for (unsigned row = 0; row < 8; ++row)
    if (table >> row & 1)
      result |= (row & 4 ? p : ~p) & (row & 2 ? q : ~q) & (row & 1 ? r : ~r);
  return result;
}

// Bit 0 of `signs` says that the fields of `p` are signed, and bit 1 those of `q`.
static uint64_t dot_product(uint64_t p, uint64_t q, unsigned bits, unsigned signs) {
  uint64_t sum = 0;
  for (unsigned shift = 0; shift < 32; shift += bits)
    sum += extend(p >> shift, bits, signs & 1) * extend(q >> shift, bits, signs & 2);
  return sum;
}

// Each reads the low bits of its argument. fp8 and bf8 are the OCP formats E4M3 and E5M2.
static double half(uint64_t bits) { return sim_decode_float(bits, 16); }
static double bfloat(uint64_t bits) { return sim_decode_float(bits << 16, 32); }
static double bf8(uint64_t bits) { return half(bits << 8); }
static double fp8(uint64_t bits) {
  return (bits & 0x7f) == 0x7f ? NAN : 256 * half((bits & 0x80) << 8 | (bits & 0x7f) << 7);
}

static uint64_t to_bfloat(double value) {
  uint64_t bits = sim_encode_float(value, 32);
  return (isnan(value) ? bits : bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

static double float_dot_product(uint64_t p, double (*read_p)(uint64_t), uint64_t q,
                                double (*read_q)(uint64_t), unsigned bits) {
  double sum = -0.0;
  for (unsigned shift = 0; shift < 32; shift += bits)
    sum += read_p(p >> shift) * read_q(q >> shift);
  return sum;
}

static int64_t saturate(double value, double least, double most) {
  return isnan(value) ? 0 : (int64_t)MEDIAN(least, most, value);
}

// Unlike C's, these order the two zeros.
static double smaller(double p, double q) { return p == q ? (signbit(p) ? p : q) : fmin(p, q); }
static double larger(double p, double q) { return -smaller(-p, -q); }

static double median(double p, double q, double r) {
  return isnan(p) || isnan(q) || isnan(r) ? smaller(smaller(p, q), r)
                                          : larger(smaller(p, q), smaller(larger(p, q), r));
}

static double rounded(double value, unsigned width) {
  return sim_decode_float(sim_encode_float(value, width), width);
}

// For halves, a double holds enough bits that the second rounding changes nothing.
static double fused(double p, double q, double r, unsigned width) {
  return width == 32 ? fmaf((float)p, (float)q, (float)r) : fma(p, q, r);
}

static double fraction(double value, unsigned width) {
  double below_one = sim_decode_float(sim_encode_float(1, width) - 1, width);
  double rest = value - floor(value);
  return rest > below_one ? below_one : rest;
}

static int exponent_of(double value) { return isfinite(value) && value ? ilogb(value) + 1 : 0; }

static uint64_t half_toward_zero(double value) {
  uint64_t nearest = sim_encode_float(value, 16);
  return nearest - (fabs(sim_decode_float(nearest, 16)) > fabs(value));
}

// The bit that v_cmp_class tests: two for NaNs, then from negative to positive infinity.
static unsigned float_class(uint64_t encoded, unsigned width) {
  double value = sim_decode_float(encoded, width);
  if (isnan(value))
    return (encoded & sim_encode_float(NAN, width)) == sim_encode_float(NAN, width);
  unsigned rank = isinf(value) ? 3 : sim_is_subnormal(encoded, width) ? 1 : value ? 2 : 0;
  return signbit(value) ? 5 - rank : 6 + rank;
}

// The `index`th 53 bits of 2/pi among those that matter to the sine of `value`.
static double two_over_pi(double value, unsigned index) {
  static const uint64_t digits[] = {
      0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561,
      0xb7246e3a424dd2e0, 0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484,
      0xe99c7026b45f7e41, 0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f,
      0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d, 0x7527bac7ebe5f17b,
      0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab};
  int exponent = (int)(double_bits(value) >> 52 & 0x7ff);
  unsigned first = 53 * index + MAX(exponent - 1077, 0);
  uint64_t part = 0;
  for (unsigned bit = first; bit < first + 53; ++bit)
    part = part << 1 | (bit / 64 < COUNT_OF(digits) && digits[bit / 64] >> (63 - bit % 64) & 1);
  return ldexp((double)part, (exponent >= 1968 ? 128 : 0) - 53 - (int)first);
}

static uint64_t integer_bits(uint64_t value) { return value; }

#define JOIN(p, q) p##q
#define FUNCTION(line) JOIN(row_, line)
#define OP(names, signature, value) FLAGGED(names, signature, value, 0)
#define NONZERO(names, signature, value) FLAGGED(names, signature, value, low_bits(r, w) != 0)

#define FLAGGED(names, signature, value, flag_value)                                               \
  static void FUNCTION(__LINE__)(lane_values * values) {                                           \
    __attribute__((unused)) const unsigned w = values->width, m = values->modifier;                \
    for (size_t lane = values->first, end = values->end; lane < end; ++lane) {                     \
      __attribute__((unused)) const uint64_t a = values->sources[0][lane],                         \
                                             b = values->sources[1][lane],                         \
                                             c = values->sources[2][lane];                         \
      __attribute__((unused)) const int64_t i = (int64_t)a, j = (int64_t)b, k = (int64_t)c;        \
      __attribute__((unused)) const double x = as_double(a), y = as_double(b), z = as_double(c);   \
      const uint64_t r = _Generic((value), double: double_bits, default: integer_bits)(value);     \
      values->result[lane] = r;                                                                    \
      values->flag[lane] = (flag_value);                                                           \
    }                                                                                              \
  }
#include "simulator/gpu/operations.def"
#undef FLAGGED

static const operation operations[] = {
#define FLAGGED(names, signature, value, flag_value) {names, signature, FUNCTION(__LINE__)},
#include "simulator/gpu/operations.def"
};

const operation *sim_find_operation(const char *name, unsigned *width) {
  for (size_t i = 0; i < COUNT_OF(operations); ++i)
    if (sim_match(operations[i].names, name, width))
      return &operations[i];
  return NULL;
}
