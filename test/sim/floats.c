// Floating-point arithmetic and conversions give the host's results, bit for bit.
// DEFINE: %{generic} = gfx9-generic gfx9-4-generic gfx10-3-generic gfx11-generic gfx12-generic
// RUN: %if full %{ env ALSO='gfx908 gfx950 gfx1030 gfx1151 %{generic}' %} %{compare} '0 2'
#include "Inputs/cases.h"

// Not every host's compiler library has this conversion.
INLINE f32 to_bf16(f32 value) {
  u32 bits = BITS(f32, u32, value);
  return value != value ? value : BITS(u32, f32, (bits + 0x7fff + (bits >> 16 & 1)) & 0xffff0000);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
// C leaves the order of the two zeros open, which adding 0 hides.
#define ARITHMETIC(T)                                                                              \
  INLINE void with_##T(context *at, T x, T y, T z, u64 n) {                                        \
    SAME_FLOAT(x + y);                                                                             \
    SAME_FLOAT(z - x);                                                                             \
    SAME_FLOAT(-x * __builtin_elementwise_abs(y));                                                 \
    SAME_FLOAT(x * (T)0.5 + (T)1000.25);                                                           \
    SAME_FLOAT(y * (T)0.15915494309189535);                                                        \
    SAME_FLOAT(x / y);                                                                             \
    SAME_FLOAT(EITHER(__builtin_elementwise_fma(x, y, z), FMA(T, x, y, z)));                       \
    SAME_FLOAT(EITHER(__builtin_elementwise_fma(x, (T)37, y), FMA(T, x, 37, y)));                  \
    SAME_FLOAT(__builtin_elementwise_floor(x));                                                    \
    SAME_FLOAT(__builtin_elementwise_ceil(y));                                                     \
    SAME_FLOAT(__builtin_elementwise_trunc(z));                                                    \
    SAME_FLOAT(__builtin_elementwise_rint(x));                                                     \
    SAME_FLOAT(__builtin_elementwise_round(y));                                                    \
    SAME_FLOAT(__builtin_elementwise_copysign(x, -y));                                             \
    NEAR(__builtin_elementwise_sqrt(z), sizeof(T) == 4 ? 2e-7 : 0);                                \
    T p = x + 1, q = y + 1, r = z + 1;                                                             \
    SAME_FLOAT(__builtin_elementwise_min(p, q));                                                   \
    SAME_FLOAT(__builtin_elementwise_max(__builtin_elementwise_max(p, r), q));                     \
    SAME_FLOAT(__builtin_elementwise_min(__builtin_elementwise_max(p * q, (T)0), (T)1) + 0);       \
    SAME((x < y) + 2 * (y <= z) + 4 * (x == z) + 8 * (z != y) + 16 * !(x >= z) + 32 * !(y > x));   \
    SAME(__builtin_isunordered(x, y) + 2 * __builtin_islessgreater(y, z));                         \
    SAME(__builtin_fpclassify(0, 1, 2, 3, 4, x));                                                  \
    SAME(__builtin_isfpclass(y, 0x2a8));                                                           \
    SAME_FLOAT(x > 2 ? -y : z);                                                                    \
    SAME_FLOAT((f16)(f32)x);                                                                       \
    SAME_FLOAT((f32)y);                                                                            \
    WHERE(__clang_major__ > 18) /* LLVM 18 truncates. */                                           \
    SAME_FLOAT(EITHER((__bf16)(f32)z, to_bf16(z)));                                                \
    SAME(x > -30000 && x < 30000 ? (i16)x : 0);                                                    \
    SAME(y > -2e9 && y < 2e9 ? (i32)y : 0);                                                        \
    SAME(z >= 0 && z < 4e9 ? (u32)z : 0);                                                          \
    SAME(x > -9e18 && x < 9e18 ? (i64)x : 0);                                                      \
    SAME(y >= 0 && y < 1.8e19 ? (u64)y : 0);                                                       \
    SAME_FLOAT((T)(u8)(n >> 8));                                                                   \
    SAME_FLOAT((T)(i16)n);                                                                         \
    SAME_FLOAT((T)(u16)n);                                                                         \
    SAME_FLOAT((T)(i32)n);                                                                         \
    SAME_FLOAT((T)(u32)n);                                                                         \
    SAME_FLOAT((T)(i64)n);                                                                         \
    SAME_FLOAT((T)n);                                                                              \
    VECTOR(T, 2) u = {x, y}, v = {z, x}, w = (u * v.yx - u.yy) * (T)2 + (VECTOR(T, 2)){1, 3};      \
    SAME_FLOAT(w.x);                                                                               \
    SAME_FLOAT(w.y);                                                                               \
  }
#define FMA(T, x, y, z) (sizeof(T) == 4 ? fmaf(x, y, z) : (T)fma(x, y, z))
ARITHMETIC(f16)
ARITHMETIC(f32)
ARITHMETIC(f64)
// NOLINTEND(bugprone-macro-parentheses)

CASES {
  f16 half = FLOAT_INPUT(f16, u16, a);
  f32 single = FLOAT_INPUT(f32, u32, b);
  f64 wide = FLOAT_INPUT(f64, u64, c);
  with_f16(at, half, FLOAT_INPUT(f16, u16, b), FLOAT_INPUT(f16, u16, c), a);
  with_f32(at, FLOAT_INPUT(f32, u32, a), single, FLOAT_INPUT(f32, u32, c), b);
  with_f64(at, FLOAT_INPUT(f64, u64, a), FLOAT_INPUT(f64, u64, b), wide, c);
  VECTOR(f16, 2) pair = __builtin_convertvector((VECTOR(f32, 2)){single, -single}, VECTOR(f16, 2));
  SAME_FLOAT((pair * pair.yx).x);
  f32 p = single + 1, q = (f32)wide + 1, r = (f32)half + 1;
  WHERE(__has_builtin(__builtin_elementwise_minimum)) {
    SAME_FLOAT(EITHER(__builtin_elementwise_minimum(__builtin_elementwise_minimum(p, q), r),
                      isunordered(p, q) || isnan(r) ? NAN : MIN(MIN(p, q), r)));
    SAME_FLOAT(EITHER(__builtin_elementwise_maximum(__builtin_elementwise_maximum(p, q), r),
                      isunordered(p, q) || isnan(r) ? NAN : MAX(MAX(p, q), r)));
  }
  int exponent;
  SAME_FLOAT(__builtin_fmaf(half, single, half));
  SAME_FLOAT(__builtin_ldexpf(single, (i8)a));
  SAME_FLOAT(__builtin_ldexp(wide, (i16)a >> 5));
  SAME_FLOAT(__builtin_frexpf(single, &exponent));
  SAME(__builtin_isfinite(single) ? exponent : 0);
  SAME_FLOAT(__builtin_frexp(wide, &exponent));
  SAME(__builtin_isfinite(wide) ? exponent : 0);
}
