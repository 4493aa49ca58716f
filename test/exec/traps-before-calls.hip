// On gfx11, LLVM 22 dies on a call in a block that follows a trap, unless the pass steps round it.
// The trap may be the only way out, or come from a module that was compiled without the plugin.
//
// DEFINE: %{gfx11} = clang++ -x hip --offload-device-only --no-gpu-bundle-output -nogpuinc -nogpulib \
// DEFINE:   -I%{root}/test/Inputs --offload-arch=gfx1100 -O2 -fgpu-rdc -c -emit-llvm %s
// DEFINE: %{lto} = %{link} -plugin-opt=mcpu=gfx1100 -plugin-opt=-amdgpu-internalize-symbols -o %t.hsaco
// RUN: %{gfx11} -DCHECKS -o %t.checks.bc
// RUN: %{gfx11} -DELSEWHERE -fpass-plugin=%{plugin} -o %t.bc && %{lto} %t.bc %t.checks.bc
// RUN: hcprintf run %t.hsaco --arg i32:2 | diff - <(printf 'before 2\nafter 2\n')
// RUN: not hcprintf run %t.hsaco --arg i32:101 &> %t.out
// RUN: grep 'before 101' %t.out && grep s_trap %t.out && not grep 'after 101' %t.out
//
// RUN: for options in inline=auto inline=always; do \
// RUN:   HCPRINTF_OPTIONS=$options %{gfx11} -fpass-plugin=%{plugin} -o %t.bc && %{lto} %t.bc; \
// RUN:   not hcprintf run %t.hsaco --arg i32:2 > %t.out; diff %t.out <(printf 'round 0\nround 1\n'); done
//
// The user's trap stays where it is, and a GPU without the fault gets no other exit.
// RUN: %{hip-device} --offload-arch=gfx90a -O2 -S -emit-llvm %s -o - | grep -w unreachable | count 1
// RUN: llvm-dis < %t.bc | sed -n '/^define.*@k(/,/^}/p' | grep 'call void @llvm.trap'
#include "mini.h"

DEV void check(int n);

#if defined(CHECKS)
DEV void check(int n) {
  if (n > 100)
    __builtin_trap();
}
#elif defined(ELSEWHERE)
KERNEL void k(int n) {
  printf("before %d\n", n);
  check(n);
  printf("after %d\n", n);
}
#else
KERNEL void k(int n) {
  for (int i = 0; i < n; ++i)
    printf("round %d\n", i);
  __builtin_trap();
}
#endif
