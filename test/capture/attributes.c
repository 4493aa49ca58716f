// Attributes stay true once the runtime is inlined, and none of the pass's stays on a function of
// the user's. Through Clang's pipeline, and through the pass alone.
//
// RUN: %{c-device} -O2 -S -emit-llvm %s -o - | FileCheck %s
// RUN: HCPRINTF_OPTIONS=inline=always %{c-device} -O2 -S -emit-llvm %s -o - | FileCheck %s
// RUN: clang --target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -I%{root}/test/Inputs -O2 -Xclang \
// RUN:   -disable-llvm-passes -c -emit-llvm %s -o - \
// RUN:   | %{opt} -passes='hcprintf-capture,function-attrs,hcprintf<inline=always>' -S | FileCheck %s
#include "mini.h"

// CHECK:      Function Attrs:
// CHECK-NOT:  memory(read, inaccessiblemem
// CHECK-NEXT: define {{.*}} @apart(
__attribute__((noinline)) void apart(int n) { printf("%d\n", n); }

// CHECK:      Function Attrs:
// CHECK-NOT:  alwaysinline
// CHECK-NEXT: define {{.*}} @wrapper(
void wrapper(const char *format, int n) { printf(format, n); }

KERNEL void k(int n) { apart(n); }
