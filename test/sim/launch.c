// A wave starts with its ids, the dispatch packet, its arguments and its float mode, and has clocks.
//
// DEFINE: %{flags} =
// DEFINE: %{check} = %{cc} %{flags} %s -o %t.hsaco && \
// DEFINE:   hcprintf run %t.hsaco --kernel ids --grid 2,3,4 --block 5,6,7 --arg buf:20160 --dump 0:u32 \
// DEFINE:     | cut -d ' ' -f 3- | diff - <(seq -s ' ' 5040) && \
// DEFINE:   hcprintf run %t.hsaco --kernel state --arg buf:16 --arg u32:7 --arg u64:9 --arg f32:1e-40 \
// DEFINE:     --dump 0:u32 | FileCheck %s
//
// REDEFINE: %{flags} = -mcpu=gfx90a
// RUN: %{check} -DSUBNORMAL=1
// REDEFINE: %{flags} = -mcpu=gfx900 -mcode-object-version=4 -O0
// RUN: %{check} -DSUBNORMAL=1
// REDEFINE: %{flags} = -mcpu=gfx942 -mllvm -amdgpu-kernarg-preload-count=4
// RUN: %{check} -DSUBNORMAL=1
// RUN: llvm-objdump -D -j .rodata %t.hsaco | grep 'kernarg_preload_length [1-9]'
// REDEFINE: %{flags} = -mcpu=gfx1030 -O0
// RUN: %{check} -DSUBNORMAL=1
// REDEFINE: %{flags} = -mcpu=gfx1100 -Xclang -fdenormal-fp-math-f32=preserve-sign
// RUN: %{check} -DSUBNORMAL=0
// REDEFINE: %{flags} = -mcpu=gfx1201 -mcode-object-version=6
// RUN: %if llvm19+ %{ %{check} -DSUBNORMAL=1 %}
// REDEFINE: %{flags} = -mcpu=gfx1201 -mwavefrontsize64 -O0
// RUN: %{check} -DSUBNORMAL=1
#define KERNEL __attribute__((amdgpu_kernel, visibility("protected"))) void

// The grid's size comes from the packet, and the block's from the packet or the hidden arguments.
#define AXIS(axis, index)                                                                          \
  ((index) * __builtin_amdgcn_grid_size_##axis() + __builtin_amdgcn_workitem_id_##axis() +         \
   __builtin_amdgcn_workgroup_id_##axis() * __builtin_amdgcn_workgroup_size_##axis())

static __attribute__((noinline)) unsigned global_id(void) { return AXIS(x, AXIS(y, AXIS(z, 0))); }

KERNEL ids(unsigned *out) { out[global_id()] = global_id() + 1; }

#if __has_builtin(__builtin_readsteadycounter)
#define TIME __builtin_readsteadycounter
#else
#define TIME __builtin_readcyclecounter
#endif

// CHECK: arg 0: 16 [[SUBNORMAL]] 1 1
KERNEL state(unsigned *out, unsigned small, unsigned long wide, float subnormal) {
  unsigned long time = TIME(), cycles = __builtin_readcyclecounter();
  out[0] = small + wide;
  out[1] = subnormal * 1e30f > 0;
  out[2] = TIME() > time;
  out[3] = __builtin_readcyclecounter() > cycles;
}
