// Each dot product gives the sum of its products.
//
// RUN: env ALSO='gfx950 gfx1030' %{compare} 2
// RUN: for object in %t.*.hsaco; do llvm-objdump -d $object; done > %t.s
// RUN: FileCheck %s < %t.s
// RUN: %if llvm20+ %{ FileCheck %s --check-prefix=LATEST < %t.s %}
// CHECK-DAG: v_dot2_i32_i16
// CHECK-DAG: v_dot8c_i32_i4
// CHECK-DAG: v_dot8_i32_iu4
// CHECK-DAG: v_dot2_f32_f16 {{.*}} neg_lo
// CHECK-DAG: v_dot2_f32_f16 {{.*}} op_sel_hi
// CHECK-DAG: v_dot2_f16_f16
// CHECK-DAG: v_dot2_bf16_bf16
// LATEST-DAG: v_dot2c_f32_bf16
// LATEST-DAG: v_dot4_f32_bf8_fp8
#include "Inputs/cases.h"

#ifndef __AMDGCN__
static i64 field(u32 word, int index, int bits, _Bool is_signed) {
  i64 range = 1 << bits, value = (word >> index * bits) % range;
  return is_signed && value >= range / 2 ? value - range : value;
}

static i64 dot(u32 p, _Bool p_signed, u32 q, _Bool q_signed, int bits) {
  i64 sum = 0;
  for (int i = 0; i < 32 / bits; ++i)
    sum += field(p, i, bits, p_signed) * field(q, i, bits, q_signed);
  return sum;
}

// E4M3 has no infinity, and one NaN of each sign. E5M2 is like IEEE 754's formats.
static f64 tiny_float(u32 word, int index, int fraction_bits) {
  int byte = (int)field(word, index, 8, 0), one = 1 << fraction_bits, bias = 64 / one - 1;
  int exponent = byte % 128 / one, fraction = byte % one;
  f64 size = ldexp(exponent ? one + fraction : fraction, MAX(exponent, 1) - bias - fraction_bits);
  if (byte % 128 == 127 || exponent == 31)
    size = fraction ? NAN : INFINITY;
  return byte < 128 ? size : -size;
}

static f32 tiny_dot(u32 p, int p_fraction, u32 q, int q_fraction, f32 start) {
  f64 sum = start;
  for (int i = 0; i < 4; ++i)
    sum += tiny_float(p, i, p_fraction) * tiny_float(q, i, q_fraction);
  return (f32)sum;
}
#endif

// NOLINTBEGIN(bugprone-macro-parentheses)
#define WITH(name) WHERE(__has_builtin(__builtin_amdgcn_##name))
#define INTEGERS(name, T, least, most, products, ...)                                              \
  WITH(name) {                                                                                     \
    SAME((u32)EITHER(__builtin_amdgcn_##name(__VA_ARGS__, c, 0), products + (T)c));                \
    SAME((u32)EITHER(__builtin_amdgcn_##name(__VA_ARGS__, c, 1),                                   \
                     MIN(MAX(products + (T)c, least), most)));                                     \
  }
#define UNSIGNED(name, ...) INTEGERS(name, u32, 0, UINT32_MAX, __VA_ARGS__)
#define SIGNED(name, ...) INTEGERS(name, i32, INT32_MIN, INT32_MAX, __VA_ARGS__)
#define TINY(name, p_fraction, q_fraction)                                                         \
  WITH(dot4_f32_##name)                                                                            \
  NEAR(EITHER(__builtin_amdgcn_dot4_f32_##name(a, b, z),                                           \
              tiny_dot(a, p_fraction, b, q_fraction, z)),                                          \
       2e-7);
// For what LLVM does not select. %0 starts as z.
#define ASSEMBLY(text, first, second)                                                              \
  ({                                                                                               \
    f32 result = z;                                                                                \
    __asm__(text : "+v"(result) : "v"(first), "v"(second));                                        \
    result;                                                                                        \
  })
// NOLINTEND(bugprone-macro-parentheses)

#if defined(__gfx90a__) || defined(__gfx1030__)
#define HAS_OP_SEL 1
#else
#define HAS_OP_SEL 0
#endif

typedef u16 two_u16 __attribute__((ext_vector_type(2)));
typedef i16 two_i16 __attribute__((ext_vector_type(2)));
#if __clang_major__ >= 22
typedef f16 half;
#else
typedef __fp16 half;
#endif
typedef half two_f16 __attribute__((ext_vector_type(2)));

INLINE i16 bfloat(f32 exact) { return (i16)(BITS(f32, u32, exact) >> 16); }

CASES {
  UNSIGNED(udot2, dot(a, 0, b, 0, 16), BITS(u32, two_u16, a), BITS(u32, two_u16, b))
  SIGNED(sdot2, dot(a, 1, b, 1, 16), BITS(u32, two_i16, a), BITS(u32, two_i16, b))
  UNSIGNED(udot4, dot(a, 0, b, 0, 8), a, b)
  SIGNED(sdot4, dot(a, 1, b, 1, 8), a, b)
  UNSIGNED(udot8, dot(a, 0, b, 0, 4), a, b)
  SIGNED(sdot8, dot(a, 1, b, 1, 4), a, b)
  SIGNED(sudot4, dot(a, 1, b, 0, 8), 1, a, 0, b)
  SIGNED(sudot4, dot(a, 1, b, 1, 8), 1, a, 1, b)
  SIGNED(sudot8, dot(a, 0, b, 1, 4), 0, a, 1, b)

  // Small whole numbers, so that no step rounds in any format.
  f32 p = (f32)((i8)a >> 4), q = (f32)((i8)(a >> 8) >> 4), z = (f32)((i8)c >> 1);
  f32 r = (f32)((i8)b >> 4), s = (f32)((i8)(b >> 8) >> 4);
  __attribute__((unused)) two_f16 x = {p, q}, y = {r, s};
  __attribute__((unused)) two_i16 u = {bfloat(p), bfloat(q)}, v = {bfloat(r), bfloat(s)};
  __attribute__((unused)) f32 sum = p * r + q * s + z;
  WITH(fdot2) {
    SAME_FLOAT(EITHER(__builtin_amdgcn_fdot2(x, y, z, 0), sum));
    SAME_FLOAT(EITHER(__builtin_amdgcn_fdot2(x, y, z, 1), sum > 0));
    SAME_FLOAT(EITHER(__builtin_amdgcn_fdot2(x, (two_f16){2, 2}, z, 0), 2 * p + 2 * q + z));
    SAME_FLOAT(EITHER(__builtin_amdgcn_fdot2(x, (two_f16){3, 1}, z, 0), 3 * p + q + z));
    SAME_FLOAT(EITHER(ASSEMBLY("v_dot2_f32_f16 %0, %1, %2, %0 neg_lo:[1,0,1] neg_hi:[0,1,1]", x, y),
                      -p * r - q * s - z));
  }
  WHERE(HAS_OP_SEL)
  SAME_FLOAT(
      EITHER(ASSEMBLY("v_dot2_f32_f16 %0, %1, %2, %0 op_sel:[1,0,0] op_sel_hi:[0,0,1]", x, y),
             q * r + p * r + z));
  WITH(fdot2_f16_f16) SAME_FLOAT((f16)EITHER(__builtin_amdgcn_fdot2_f16_f16(x, y, z), sum));
  WITH(fdot2_f32_bf16) SAME_FLOAT(EITHER(__builtin_amdgcn_fdot2_f32_bf16(u, v, z, 0), sum));
  WITH(fdot2_bf16_bf16)
  SAME((i16)EITHER(__builtin_amdgcn_fdot2_bf16_bf16(u, v, bfloat(z)), bfloat(sum)));
  WITH(fdot2c_f32_bf16) {
    SAME_FLOAT(EITHER(ASSEMBLY("v_dot2c_f32_bf16 %0, %1, %2", u, v), sum));
    SAME_FLOAT(EITHER(ASSEMBLY("v_cvt_f32_bf16 %0, %1", u, v), p));
  }
  TINY(fp8_fp8, 3, 3)
  TINY(fp8_bf8, 3, 2)
  TINY(bf8_fp8, 2, 3)
  TINY(bf8_bf8, 2, 2)
}
