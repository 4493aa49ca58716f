// LDS, barriers, atomics and moves between lanes give what a formula says they must.
// RUN: %if full %{ env ALSO='gfx1030' %} %{compare} '0 2'
//
// LLVM can also combine a wave's atomics into one by a scan with DPP and permlane.
// RUN: env TARGETS='gfx90a gfx1100-wave64 %if full %{ gfx1030-wave64 gfx1201 %}' %{compare} 3 \
// RUN:   -mllvm -amdgpu-atomic-optimizer-strategy=DPP
// RUN: llvm-objdump -d %t.gfx90a-O3.hsaco | grep 'v_add_u32_dpp.*row_bcast:31' > /dev/null
#include "Inputs/cases.h"

// NOLINTBEGIN(bugprone-macro-parentheses)
#ifdef __AMDGCN__
// Clang 18 has the builtin only for wave64.
u64 ballot(_Bool) __asm__("llvm.amdgcn.ballot.i64");

#define SHARED static __attribute__((address_space(3), loader_uninitialized))
#define BARRIER()                                                                                  \
  (__builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup"), __builtin_amdgcn_s_barrier(),            \
   __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup"))

// Every thread stores a value, and reads those of two others.
#define EXCHANGE(T)                                                                                \
  ({                                                                                               \
    SHARED T cells[2 * BLOCK_THREADS];                                                             \
    cells[2 * thread] = (T)a, cells[2 * thread + 1] = (T)b;                                        \
    BARRIER();                                                                                     \
    cells[2 * other] * (u64)3 + cells[2 * other + 1];                                              \
  })

// Every thread combines its value into one cell, in LDS and in global memory.
#define COMBINE(T, atomic, plain)                                                                  \
  {                                                                                                \
    SHARED T local;                                                                                \
    static T global[THREADS];                                                                      \
    if (thread == 0)                                                                               \
      local = global[first] = 5;                                                                   \
    BARRIER();                                                                                     \
    T value = VALUE(T, a);                                                                         \
    for (int i = 0; i < 2; ++i)                                                                    \
      atomic(i ? (T *)&local : &global[first], value, __ATOMIC_RELAXED);                           \
    BARRIER();                                                                                     \
    SAME(local);                                                                                   \
    SAME(*(volatile T *)&global[first]);                                                           \
  }

// Each thread moves a sum from `old` to `old + value`. If the steps join up, the differences of
// their squares add up to the square of the whole.
#define SQUARE_OF_SUM(T)                                                                           \
  ({                                                                                               \
    SHARED T sum, square;                                                                          \
    if (thread == 0)                                                                               \
      sum = square = 0;                                                                            \
    BARRIER();                                                                                     \
    T value = (T)a, old = __atomic_fetch_add(&sum, value, __ATOMIC_RELAXED);                       \
    __atomic_fetch_add(&square, (2 * old + value) * value, __ATOMIC_RELAXED);                      \
    BARRIER();                                                                                     \
    square;                                                                                        \
  })
#else
#define SQUARE_OF_SUM(T)                                                                           \
  ({                                                                                               \
    T sum = 0;                                                                                     \
    for (u32 i = 0; i < size; ++i)                                                                 \
      sum += (T)input(first + i, 0);                                                               \
    sum *= sum;                                                                                    \
  })
#define EXCHANGE(T) ((T)input(first + other, 0) * (u64)3 + (T)input(first + other, 1))
#define COMBINE(T, atomic, plain)                                                                  \
  {                                                                                                \
    T all = 5;                                                                                     \
    for (u32 i = 0; i < size; ++i) {                                                               \
      T value = VALUE(T, input(first + i, 0));                                                     \
      all = plain;                                                                                 \
    }                                                                                              \
    SAME(all);                                                                                     \
    SAME(all);                                                                                     \
  }
#endif

// Floats are small whole numbers, whose sum does not depend on the order.
#define VALUE(T, bits) ((T)0.5 ? (T)(u8)(bits) : (T)(bits))
#define MULTIPLY(address, value, order)                                                            \
  for (__typeof__(value) old = 0;                                                                  \
       !__atomic_compare_exchange_n(address, &old, old * (value | 1), 0, order, order);)
// NOLINTEND(bugprone-macro-parentheses)

// Every thread adds 1 and -2, as two halves and as two bfloats.
__attribute__((unused)) INLINE void add_pairs(context *at, u32 thread, u32 size) {
  (void)thread, (void)size;
#ifdef __AMDGCN__
  SHARED VECTOR(f16, 2) halves;
  SHARED VECTOR(i16, 2) bfloats;
  if (thread == 0)
    halves = 0, bfloats = 0;
  BARRIER();
  __builtin_amdgcn_ds_atomic_fadd_v2f16(&halves, (VECTOR(f16, 2)){1, -2});
  __builtin_amdgcn_ds_atomic_fadd_v2bf16(&bfloats, (VECTOR(i16, 2)){0x3f80, -0x4000});
  BARRIER();
#endif
  SAME_FLOAT(EITHER(halves.x * 1000.0 + halves.y, 998.0 * size));
  SAME(EITHER((u16)bfloats.y, BITS(f32, u32, -2.0f * size) >> 16));
}

CASES {
  u32 size = at->divergent ? BLOCK_THREADS : 1;
  u32 thread = at->id % size, first = at->id - thread, other = c % size;
  SAME(EXCHANGE(i8));
  SAME(EXCHANGE(u16));
  SAME(EXCHANGE(u32));
  SAME(EXCHANGE(u64));

  COMBINE(u32, __atomic_fetch_add, all + value)
  COMBINE(u64, __atomic_fetch_sub, all - value)
  COMBINE(u32, __atomic_fetch_xor, all ^ value)
  COMBINE(u64, __atomic_fetch_or, all | value)
  COMBINE(u32, __atomic_fetch_and, all & value)
  COMBINE(i32, __atomic_fetch_min, MIN(all, value))
  COMBINE(u64, __atomic_fetch_max, MAX(all, value))
  COMBINE(u8, __atomic_fetch_add, all + value)
  COMBINE(f32, __atomic_fetch_add, all + value)
  COMBINE(f64, __atomic_fetch_add, all + value)
  COMBINE(f32, __atomic_fetch_min, MIN(all, value))
  COMBINE(f64, __atomic_fetch_max, MAX(all, value))
  COMBINE(u32, MULTIPLY, all * (value | 1))
  COMBINE(u64, MULTIPLY, all * (value | 1))
  WHERE(__has_builtin(__builtin_amdgcn_ds_atomic_fadd_v2f16)) add_pairs(at, thread, size);
  SAME(SQUARE_OF_SUM(u32));
  SAME(SQUARE_OF_SUM(u64));

  // Among the first 32 threads, which are in one wave on every target.
  if (thread >= 32)
    return;
  u32 lanes = MIN(size, 32), lane = b % lanes, odd = 0;
  for (u32 i = 0; i < lanes; ++i)
    odd |= (u32)(input(first + i, 0) % 2) << i;
  SAME(EITHER(ballot(a % 2), odd));
  SAME(EITHER(__builtin_amdgcn_mbcnt_lo(odd, 0), __builtin_popcount(odd & ((1u << thread) - 1))));
  SAME((u32)EITHER(__builtin_amdgcn_readfirstlane((u32)a), input(first, 0)));
  SAME((u32)EITHER(__builtin_amdgcn_readlane((u32)a, lanes - 1), input(first + lanes - 1, 0)));
  SAME((u32)EITHER(__builtin_amdgcn_ds_bpermute(4 * lane, a), input(first + lane, 0)));
  SAME((u32)EITHER(__builtin_amdgcn_ds_permute(4 * ((thread + 1) % lanes), a),
                   input(first + (thread + lanes - 1) % lanes, 0)));
}
