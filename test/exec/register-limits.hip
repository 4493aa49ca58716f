// A kernel that limits its registers may keep values by hand in those beyond. No print touches them,
// in the kernel or in a function that it calls.
//
// RUN: %{everywhere} --targets=gfx908,gfx1100 --options=inline=auto --options='inline=never;limit=9' %s \
// RUN:   -- --kernel pinned --arg i32:3 --arg str:name --arg 'str:%%s %%d' --seeds 1 --check PINNED
//
// The other limits hold too, and a kernel without any still shares the runtime.
// RUN: %{hip-device} --offload-arch=gfx908 -O2 -Werror -S %s -o - | FileCheck %s --check-prefix=COUNTS
// RUN: %{hip-device} --offload-arch=gfx908 -O2 -S -emit-llvm %s -o - | FileCheck %s --check-prefix=IR
// RUN: HCPRINTF_OPTIONS=inline=never %{hip-device} --offload-arch=gfx908 -O2 -S -emit-llvm %s -o %t.ll 2>&1 \
// RUN:   | FileCheck %s --check-prefix=NEVER
// NEVER: warning: {{.*}}inline=never does not apply here: {{.*}} limit on registers
#include "mini.h"

#define APART extern "C" DEV __attribute__((noinline))
#define EACH(DO) DO(24) DO(25) DO(26) DO(27) DO(28) DO(29) DO(30) DO(32) DO(33) DO(34) DO(35)
#define PUT(r) asm volatile("v_mov_b32 v" #r ", " #r);
#define GET(r)                                                                                     \
  asm volatile("v_mov_b32 %0, v" #r : "=v"(held));                                                 \
  changed += held != r;

// IR-LABEL: define {{.*}} @inner(
// IR-NOT:   @hcprintf.{{[a-z_]*}}(
APART void inner(const char *name, const char *format, int n) {
  printf(format, name, n);
  printf(" %s %s %f\n", name + 1, name + 2, 1.0 * n);
}

// IR-LABEL: define {{.*}} @outer(
APART int outer(const char *name, const char *format, int n) {
  inner(name, format, n);
  return n + *name;
}

KERNEL __attribute__((amdgpu_num_vgpr(24))) void pinned(int n, const char *name,
                                                        const char *format) {
  int held, changed = 0;
  asm volatile("" ::: "v63");
  EACH(PUT)
  printf("%s %s %s %d %f\n", name, name + 1, name + 2, n, 1.0 * n);
  n = outer(name, format, n);
  EACH(GET)
  printf("%d, %d changed\n", n, changed);
}
// PINNED:      out: name ame me 3 3.000000
// PINNED-NEXT: out: name 3 ame me 3.000000
// PINNED-NEXT: out: 113, 0 changed
// PINNED-NEXT: exit: 0

// COUNTS-LABEL: .name: ten_waves
// COUNTS:       .vgpr_count: {{(1?[0-9]|2[0-4])$}}
KERNEL __attribute__((amdgpu_waves_per_eu(10), amdgpu_flat_work_group_size(1, 64))) void
ten_waves(const char *format, int n) {
  printf(format, format, n);
}

// COUNTS-LABEL: .name: few_scalars
// COUNTS:       .sgpr_count: {{[1-3][0-9]$}}
KERNEL __attribute__((amdgpu_num_sgpr(39))) void few_scalars(const char *name) {
  printf("%s\n", name);
}

// IR-LABEL: define {{.*}} @two_waves(
// IR:       @hcprintf.{{[a-z_]*}}(
KERNEL __attribute__((amdgpu_waves_per_eu(2))) void two_waves(int n) { printf("%d\n", n); }
