// Integer arithmetic of every width gives what it gives on the host.
// RUN: %if full %{ env ALSO='gfx908 gfx950 gfx1030 gfx1151' %} %{compare} '0 2'
#include "Inputs/cases.h"

// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-signed-char-misuse)
#define ARITHMETIC(T, U)                                                                           \
  INLINE void with_##T(context *at, T x, T y, T z) {                                               \
    enum { WIDTH = 8 * sizeof(T) };                                                                \
    T wrapped, divisor = y == 0 || y == (T) - 1 ? 3 : y;                                           \
    SAME((T)(x + y));                                                                              \
    SAME((T)(x - y - 77));                                                                         \
    SAME((T)(x * y));                                                                              \
    SAME((T)(x * z + y));                                                                          \
    SAME((T)(x / divisor));                                                                        \
    SAME((T)(z % divisor));                                                                        \
    SAME((T)(x / 10 + y % 7));                                                                     \
    SAME((T)((x & ~y) | (y ^ z)));                                                                 \
    SAME((T)((x & y) | (~x & z)));                                                                 \
    SAME((T) ~(x ^ z));                                                                            \
    SAME((T)((U)x << (y & (WIDTH - 1))));                                                          \
    SAME((T)(x >> (z & (WIDTH - 1))));                                                             \
    SAME((T)(((U)x << 3) + z));                                                                    \
    SAME((T)((U)x << 2) >> 5);                                                                     \
    SAME(MIN(MIN(x, y), z));                                                                       \
    SAME(MAX(MIN(y, z), x));                                                                       \
    SAME(MAX(MIN(z, 100), 5));                                                                     \
    SAME((x < y) + 2 * (y <= z) + 4 * (x == z) + 8 * (z != y) + 16 * (x >= 0x71));                 \
    SAME(x > (T) - 1000 ? y : z);                                                                  \
    SAME((T)(x > y ? x - y : y - x));                                                              \
    SAME(__builtin_add_overflow(x, y, &wrapped));                                                  \
    SAME(__builtin_sub_overflow(x, z, &wrapped));                                                  \
    SAME(__builtin_mul_overflow(y, z, &wrapped));                                                  \
    SAME(__builtin_elementwise_add_sat((VECTOR(T, 2)){x, y}, (VECTOR(T, 2)){y, z}).x);             \
    SAME(__builtin_elementwise_sub_sat((VECTOR(T, 2)){x, y}, (VECTOR(T, 2)){y, z}).y);             \
  }
ARITHMETIC(i8, u8)
ARITHMETIC(u8, u8)
ARITHMETIC(i16, u16)
ARITHMETIC(u16, u16)
ARITHMETIC(i32, u32)
ARITHMETIC(u32, u32)
ARITHMETIC(i64, u64)
ARITHMETIC(u64, u64)

#define PACKED(T, length)                                                                          \
  INLINE void packed_##T(context *at, u64 a, u64 b) {                                              \
    typedef VECTOR(T, length) V;                                                                   \
    V x = BITS(u64, V, a), y = BITS(u64, V, b);                                                    \
    SAME(BITS(V, u64, x + y));                                                                     \
    SAME(BITS(V, u64, x - y + (T)3));                                                              \
    SAME(BITS(V, u64, x * y + x));                                                                 \
    SAME(BITS(V, u64, x >> (y & (T)7)));                                                           \
    SAME(BITS(V, u64, x << (T)3));                                                                 \
    SAME(BITS(V, u64, __builtin_elementwise_min(x, y)));                                           \
    SAME(BITS(V, u64, __builtin_elementwise_max(x, (V)(T) - 2)));                                  \
    x.even = y.odd;                                                                                \
    SAME(BITS(V, u64, x));                                                                         \
  }
PACKED(i8, 8)
PACKED(u8, 8)
PACKED(i16, 4)
PACKED(u16, 4)
// NOLINTEND(bugprone-macro-parentheses,bugprone-signed-char-misuse)

INLINE void bits(context *at, u64 a, u64 b, u64 c) {
  u32 x = a, y = b, z = c;
  SAME(__builtin_popcount(x) + y);
  SAME(__builtin_popcountll(b));
  SAME(x ? __builtin_clz(x) : -1);
  SAME(y ? __builtin_ctz(y) : 32);
  SAME(a ? __builtin_clzll(a) : 64);
  SAME(__builtin_ffsll(c));
  SAME(__builtin_clrsb(z));
  SAME(__builtin_bitreverse32(x));
  SAME(__builtin_bitreverse64(b));
  SAME(__builtin_bswap16(x));
  SAME(__builtin_bswap32(y));
  SAME(__builtin_rotateleft32(x, y));
  SAME(__builtin_rotateright64(a, c));
  SAME(x >> (y & 15) & ((1u << (z & 15)) - 1));
  SAME(((1u << (x & 31)) - 1) << (y & 31));
  SAME(x & 1u << (y & 31) ? b : c);
  SAME(x | 0x400000);
  SAME(y & ~0x80000u);
  SAME(a & 0xffffff00);
  SAME(b + 0xffffffff80000000);
  SAME((x & 0xffffff) * (y & 0xffffff) + z);
  SAME((i64)((i32)x >> 8) * ((i32)y >> 8));
  SAME((u64)x * y + c);
  SAME((i64)(i32)x * (i32)z + b);
  SAME(((unsigned __int128)a * b + c) >> 64);
  SAME(((__int128)(i64)a * (i64)c) >> 40);
  SAME(__builtin_elementwise_abs((i32)z | 1));
}

CASES {
  with_i8(at, a, b, c);
  with_u8(at, a, b, c);
  with_i16(at, a, b, c);
  with_u16(at, a, b, c);
  with_i32(at, a, b, c);
  with_u32(at, a, b, c);
  with_i64(at, a, b, c);
  with_u64(at, a, b, c);
  packed_i8(at, a, b);
  packed_u8(at, b, c);
  packed_i16(at, a, c);
  packed_u16(at, c, b);
  bits(at, a, b, c);
}
