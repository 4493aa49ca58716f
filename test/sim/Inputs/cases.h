// The frame for a file of cases that is built both for the device and for the host.
//
// The file defines CASES { ... }, which computes on the seeded inputs a, b and c. On the device each
// SAME(expression) stores its value. On the host it checks the value that the device stored. The
// kernel `divergent` gives each lane its own inputs, and so runs vector instructions; `uniform`
// gives each block its own, and so runs scalar ones.
//
// One host program checks every target, so the device tells it the result of WAVE_SIZE(), and
// whether it ran the statement after WHERE(constant).
#pragma once

typedef __INT8_TYPE__ i8;
typedef __UINT8_TYPE__ u8;
typedef __INT16_TYPE__ i16;
typedef __UINT16_TYPE__ u16;
typedef __INT32_TYPE__ i32;
typedef __UINT32_TYPE__ u32;
typedef __INT64_TYPE__ i64;
typedef __UINT64_TYPE__ u64;
typedef _Float16 f16;
typedef float f32;
typedef double f64;

enum { THREADS = 300, BLOCK_THREADS = 100, MAX_RESULTS = 512 };

typedef struct context {
  u64 *result;
  u32 id; // Of the inputs.
  _Bool divergent;
} context;

#define INLINE static inline __attribute__((always_inline))
#define CASES INLINE void cases(context *at, u64 a, u64 b, u64 c)
#define VECTOR(type, length)                                                                       \
  __typeof__(({                                                                                    \
    typedef type made __attribute__((ext_vector_type(length)));                                    \
    (made){0};                                                                                     \
  }))
#define BITS(from, to, value)                                                                      \
  (((union {                                                                                       \
     from given;                                                                                   \
     to wanted;                                                                                    \
   }){value})                                                                                      \
       .wanted)
// NOLINTBEGIN(bugprone-macro-parentheses): types cannot be parenthesised.
#define MIN(p, q) ((p) < (q) ? (p) : (q))
#define MAX(p, q) ((p) > (q) ? (p) : (q))

// Random bits, small numbers, and the neighbours of powers of two.
INLINE u64 input(u32 id, u32 which) {
  u64 bits = (id * 3 + which + 1) * 0x9e3779b97f4a7c15;
  bits = (bits ^ bits >> 31) * 0xbf58476d1ce4e5b9;
  bits ^= bits >> 29;
  switch (bits >> 40 & 7) {
  case 0: return bits % 7 - 3;
  case 1: return ((u64)1 << (bits % 8 * 8 + 7)) + (bits >> 8) % 3 - 1;
  case 2: return bits >> bits % 64;
  default: return bits;
  }
}

// Zeros, infinities, NaNs and subnormals come from raw bits, and ordinary numbers from the rest.
#define FLOAT_INPUT(type, raw, bits)                                                               \
  ((bits) % 4 == 0    ? BITS(raw, type, (raw)(bits))                                               \
   : (bits) % 16 == 1 ? (type)((bits) & 16 ? 1 : -1) / (type)0                                     \
                      : (type)((f32)((i16)(bits) >> 4) / 16))

INLINE u64 float_result(f64 value) { return value != value ? ~(u64)0 : BITS(f64, u64, value); }

#define SAME(value) record(at, (u64)(value), 0, __LINE__, #value)
#define SAME_FLOAT(value) record(at, float_result(value), 0, __LINE__, #value)
// Within a relative error, where the two sides approximate differently.
#define NEAR(value, error) record(at, float_result(value), error, __LINE__, #value)

CASES;

#ifdef __AMDGCN__
#define EITHER(device, host) (device)
#define WHERE(condition)                                                                           \
  *at->result++ = (condition);                                                                     \
  if (condition)
#define WAVE_SIZE() (*at->result++ = wave_size())

u32 wave_size(void) __asm__("llvm.amdgcn.wavefrontsize");
// A builtin that this Clang does not know stands only in cases that WHERE leaves out.
#pragma clang diagnostic ignored "-Wimplicit-function-declaration"

INLINE void record(context *at, u64 value, f64 error, int line, const char *text) {
  (void)error, (void)line, (void)text;
  *at->result++ = value;
}

INLINE void run_cases(u64 *results, u32 id, _Bool divergent) {
  cases(&(context){results + id * MAX_RESULTS, id, divergent}, input(id, 0), input(id, 1),
        input(id, 2));
}

__attribute__((amdgpu_kernel, visibility("protected"))) void divergent(u64 *results) {
  run_cases(results,
            __builtin_amdgcn_workgroup_id_x() * BLOCK_THREADS + __builtin_amdgcn_workitem_id_x(),
            1);
}

__attribute__((amdgpu_kernel, visibility("protected"))) void uniform(u64 *results) {
  run_cases(results, __builtin_amdgcn_workgroup_id_x(), 0);
}
#else
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EITHER(device, host) (host)
#define WHERE(condition) if (*at->result++)
#define WAVE_SIZE() (*at->result++)

static u64 results[THREADS * MAX_RESULTS];
static int failures;

INLINE void record(context *at, u64 value, f64 error, int line, const char *text) {
  if (at->result == results + (at->id + 1) * MAX_RESULTS)
    abort();
  u64 found = *at->result++;
  f64 right = BITS(u64, f64, value);
  if (found == value || (error && fabs(BITS(u64, f64, found) - right) <= error * fabs(right)))
    return;
  if (++failures <= 10)
    fprintf(stderr,
            "line %d: %s is %#" PRIx64 ", not %#" PRIx64 ", for %#" PRIx64 " %#" PRIx64 " %#" PRIx64
            "\n",
            line, text, found, value, input(at->id, 0), input(at->id, 1), input(at->id, 2));
}

// With a kernel's name, checks its dumped buffer. Without, prints the buffer's size.
int main(int argc, char **argv) {
  if (argc < 2)
    return printf("%zu\n", sizeof results) < 0;
  char word[32];
  for (int i = -2; i < THREADS * MAX_RESULTS; ++i) { // After "arg 0:".
    if (scanf("%31s", word) != 1)
      return 1;
    if (i >= 0)
      results[i] = strtoull(word, NULL, 10);
  }
  for (u32 id = 0; id < THREADS; ++id)
    cases(&(context){results + id * MAX_RESULTS, id, strcmp(argv[1], "divergent") == 0},
          input(id, 0), input(id, 1), input(id, 2));
  return failures != 0;
}
#endif
// NOLINTEND(bugprone-macro-parentheses)
