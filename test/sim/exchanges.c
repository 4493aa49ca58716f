// DPP, ds_swizzle and the permlane family move each value where AMD's ISA manuals say. A block ends
// in a partial wave, and the second round turns a third of the lanes off, so some sources are missing.
//
// RUN: env ALSO='gfx950 gfx1030' TARGETS='gfx90a gfx1100-wave64 gfx1201 %if full %{gfx942 gfx1100%}' %{compare} 2
// RUN: for object in %t.*.hsaco; do llvm-objdump -d $object; done > %t.s
// RUN: FileCheck %s < %t.s
// RUN: %if llvm20+ %{ FileCheck %s --check-prefix=LATEST < %t.s %}
// CHECK-DAG: v_add_u32_dpp {{.*}} row_bcast:15
// CHECK-DAG: v_mov_b32_dpp {{.*}} row_newbcast:5
// CHECK-DAG: v_mov_b32_dpp {{.*}} dpp8:
// CHECK-DAG: v_add3_u32_e64_dpp
// CHECK-DAG: v_permlanex16_b32
// CHECK-DAG: v_permlanex16_var_b32
// CHECK-DAG: v_permlane64_b32
// LATEST-DAG: v_permlane16_swap_b32
// LATEST-DAG: v_permlane32_swap_b32
#include "Inputs/cases.h"

#if defined(__GFX9__) && !defined(__gfx908__) && !defined(__gfx9_generic__)
#define ROW_SHARE 1
#else
#define ROW_SHARE __has_builtin(__builtin_amdgcn_permlane16)
#endif
#define GFX10_ON __has_builtin(__builtin_amdgcn_permlane16)
#define GFX11_ON __has_builtin(__builtin_amdgcn_permlane64)

typedef struct wave {
  int size, lane;
  u32 first; // The id of lane 0.
  u64 active;
} wave;

#ifndef __AMDGCN__
// An input of another lane, or `otherwise` if that one is off or does not exist.
static u32 from(const wave *w, int lane, u32 which, u32 otherwise) {
  return lane >= 0 && lane < w->size && w->active >> lane & 1 ? input(w->first + lane, which)
                                                              : otherwise;
}
#endif

// NOLINTBEGIN(bugprone-macro-parentheses)
#define CHECK(device, host) SAME((u32)EITHER(device, host))
#define UPDATE(old, control, rows, banks, zero)                                                    \
  __builtin_amdgcn_update_dpp((int)(old), (int)a, control, rows, banks, zero)

// A missing source keeps the old value or gives 0. LLVM folds the last move into the addition.
#define DPP(control, source)                                                                       \
  do {                                                                                             \
    CHECK(UPDATE(b, control, 15, 15, 0), from(w, source, 0, b));                                   \
    CHECK(UPDATE(b, control, 6, 11, 1),                                                            \
          (lane / 16 == 1 || lane / 16 == 2) && column / 4 != 2 ? from(w, source, 0, 0) : b);      \
    CHECK(UPDATE(0, control, 15, 15, 1) + (u32)c, from(w, source, 0, 0) + c);                      \
  } while (0)
#define SWIZZLE(offset, source)                                                                    \
  CHECK(__builtin_amdgcn_ds_swizzle(a, offset), from(w, lane / 32 * 32 + (source), 0, 0))
// An instruction on %0, which starts as c, with a in %1 and b in %2.
#define ASSEMBLY(text)                                                                             \
  ({                                                                                               \
    u32 result = c;                                                                                \
    __asm__ volatile("s_nop 4\n" text : "+&v"(result) : "v"((u32)a), "v"((u32)b) : "vcc");         \
    result;                                                                                        \
  })
// NOLINTEND(bugprone-macro-parentheses)

INLINE void dpp(context *at, const wave *w, u64 a, u64 b, u64 c) {
  __attribute__((unused)) int lane = w->lane, column = lane % 16, row = lane - column;
  DPP(0x8d, lane / 4 * 4 + "\1\3\0\2"[lane % 4]);
  DPP(0x103, column < 13 ? lane + 3 : -1);
  DPP(0x115, column >= 5 ? lane - 5 : -1);
  DPP(0x123, row + (column + 13) % 16);
  DPP(0x140, row + 15 - column);
  DPP(0x141, lane / 8 * 8 + 7 - lane % 8);
  WHERE(ROW_SHARE) DPP(0x155, row + 5);
  WHERE(!GFX10_ON) {
    DPP(0x130, lane + 1);
    DPP(0x134, (lane + 1) % 64);
    DPP(0x138, lane - 1);
    DPP(0x13c, (lane + 63) % 64);
    DPP(0x142, row - 1);
    DPP(0x143, lane >= 32 ? 31 : -1);
  }
  WHERE(GFX10_ON) {
    DPP(0x166, row + (column ^ 6));
    CHECK(__builtin_amdgcn_mov_dpp8((u32)a, 003521774),
          from(w, lane / 8 * 8 + "\4\7\7\1\2\5\3\0"[lane % 8], 0, 0));
  }
}

// The modifiers and the second result of an operation apply to the value that arrives.
INLINE void dpp_operations(context *at, const wave *w, u64 a, u64 b, u64 c) {
  __attribute__((unused)) int lane = w->lane, left = lane % 16 ? lane - 1 : -1;
  SAME_FLOAT(EITHER(BITS(u32, f32, ASSEMBLY("v_mul_f32_dpp %0, -|%1|, %2 row_shr:1 bound_ctrl:1")),
                    -fabsf(BITS(u32, f32, from(w, left, 0, 0))) * BITS(u32, f32, b)));
  WHERE(GFX11_ON) {
    CHECK(ASSEMBLY("v_add3_u32_e64_dpp %0, %1, %2, %0 row_shr:1 bound_ctrl:1"),
          from(w, left, 0, 0) + b + c);
    // A lane that does not write compares as false.
    CHECK(ASSEMBLY("v_cmp_lt_u32 %1, %2 row_shr:1\n v_cndmask_b32 %0, %0, %2"),
          from(w, left, 0, -1) < (u32)b ? b : c);
  }
}

INLINE void swizzles(context *at, const wave *w, u64 a) {
  __attribute__((unused)) int lane = w->lane, i = lane % 32;
  SWIZZLE(0x808d, i / 4 * 4 + "\1\3\0\2"[i % 4]);
  SWIZZLE(0x401f, (i + 16) % 32);
  SWIZZLE(0x1c1f, i / 8 * 8 + 7 - i % 8);
  SWIZZLE(0x0078, i / 8 * 8 + 3);
  SWIZZLE(0x0c3e, i / 4 * 4 + (i % 4 < 2 ? 2 : 0));
  SWIZZLE(0xc060, (i + 3) % 32);
  SWIZZLE(0xc438, i / 8 * 8 + (i + 7) % 8);
  SWIZZLE(0xe000, __builtin_bitreverse8(i) / 8);
  SWIZZLE(0xe010, i / 16 * 16 + __builtin_bitreverse8(i) / 16);
}

INLINE void permlanes(context *at, const wave *w, u64 a, u64 b, u64 c) {
  __attribute__((unused)) int lane = w->lane, row = lane / 16 * 16, other = row ^ 16;
  __attribute__((unused)) u8 pick = "\10\7\6\5\4\3\2\1\0\17\16\15\14\13\12\11"[lane % 16];
  WHERE(GFX10_ON) {
    CHECK(__builtin_amdgcn_permlane16(b, a, 0x12345678, 0x9abcdef0, 0, 0),
          from(w, row + pick, 0, b));
    CHECK(__builtin_amdgcn_permlanex16(b, a, 0x12345678, 0x9abcdef0, 0, 1),
          from(w, other + pick, 0, 0));
  }
  WHERE(__has_builtin(__builtin_amdgcn_permlane16_var)) {
    CHECK(__builtin_amdgcn_permlane16_var(b, a, c, 0, 1), from(w, row + c % 16, 0, 0));
    CHECK(__builtin_amdgcn_permlanex16_var(b, a, c, 0, 0), from(w, other + c % 16, 0, b));
  }
}

// For a wave whose lanes are all active.
INLINE void whole_wave(context *at, const wave *w, u64 a, u64 b, u64 c) {
  __attribute__((unused)) int lane = w->lane;
  WHERE(GFX11_ON) {
    if (w->size == 64)
      CHECK(__builtin_amdgcn_permlane64((u32)a), from(w, (lane + 32) % 64, 0, 0));
    // With the odd lanes off, `fi` reads them all the same.
    CHECK(ASSEMBLY("s_mov_b32 exec_lo, 0x55555555\n v_mov_b32_dpp %0, %1 row_xmask:1 fi:1\n"
                   "s_mov_b32 exec_lo, -1"),
          lane < 32 && lane % 2 ? c : from(w, lane ^ 1, 0, 0));
    CHECK(ASSEMBLY("s_mov_b32 exec_lo, 0x55555555\n v_permlane16_b32 %0, %1, -1, -1 op_sel:[1,0]\n"
                   "s_mov_b32 exec_lo, -1"),
          lane < 32 && lane % 2 ? c : from(w, lane | 15, 0, 0));
  }
  WHERE(__has_builtin(__builtin_amdgcn_permlane32_swap)) {
#if !defined(__AMDGCN__) || __has_builtin(__builtin_amdgcn_permlane32_swap)
    CHECK(__builtin_amdgcn_permlane16_swap(a, b, 0, 0)[0],
          lane & 16 ? from(w, lane - 16, 1, 0) : a);
    CHECK(__builtin_amdgcn_permlane16_swap(a, b, 0, 0)[1],
          lane & 16 ? b : from(w, lane + 16, 0, 0));
    CHECK(__builtin_amdgcn_permlane32_swap(a, b, 0, 0)[0],
          lane & 32 ? from(w, lane - 32, 1, 0) : a);
    CHECK(__builtin_amdgcn_permlane32_swap(a, b, 0, 0)[1],
          lane & 32 ? b : from(w, lane + 32, 0, 0));
#endif
  }
}

CASES {
  if (!at->divergent)
    return;
  int size = (int)WAVE_SIZE(), thread = (int)(at->id % BLOCK_THREADS);
  wave w = {.size = size, .lane = thread % size, .first = at->id - thread % size};
  int lanes = MIN(size, BLOCK_THREADS - (thread - w.lane));
  for (u32 round = 0; round < 2; ++round) {
    w.active = 0;
    for (int i = 0; EITHER(0, i < lanes); ++i)
      w.active |= (u64)(!round || input(w.first + i, 2) % 3) << i;
    if (round && c % 3 == 0)
      return;
#ifdef __AMDGCN__
    __asm__ volatile(""
                     : "+v"(a)); // LLVM would move a DPP8 out of the loop, where more lanes are on.
#endif
    dpp(at, &w, a, b, c);
    dpp_operations(at, &w, a, b, c);
    swizzles(at, &w, a);
    permlanes(at, &w, a, b, c);
    if (!round && lanes == size)
      whole_wave(at, &w, a, b, c);
  }
}
