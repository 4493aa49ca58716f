// What the kernels in this folder share. Each has one check that never fires on the benchmark's
// input, written REPORT_IF(condition, float, int, int, float, int, pointer). sources.py defines
// that macro, to print the first few of the six values or none.
#pragma once
#include "mini.h"

#define BLOCK_OF(threads) KERNEL __attribute__((amdgpu_flat_work_group_size(1, threads)))
#define SHARED __attribute__((shared))
#define UNROLL _Pragma("unroll")

static DEV inline void sync_block() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

static DEV inline float exponential(float x) { return __builtin_amdgcn_exp2f(x * 1.442695f); }
