// -Werror makes the pass's warnings fatal, and -Wno-error=backend-plugin spares them.
//
// DEFINE: %{cc} = clang --target=amdgcn-amd-amdhsa -mcpu=gfx90a -nogpulib -fpass-plugin=%{plugin} \
// DEFINE:   -Wno-format -Werror -c %s -o %t.o
// RUN: not %{cc} 2>&1 | grep '^error: .*warnings.c: in function k: hcprintf: in format'
// RUN: %{cc} -Wno-error=backend-plugin -gline-tables-only 2>&1 | FileCheck %s
//
// rustc shows only LLVM's own kinds of warning, which name the function's type.
// RUN: clang --target=amdgcn-amd-amdhsa -nogpulib -w -Xclang -disable-llvm-passes -S -emit-llvm %s -o - \
// RUN:   | sed 's/!"[^"]*clang version/!"rustc version/' | %{run-pass} -disable-output 2>&1 \
// RUN:   | grep 'in function k void (i32): hcprintf: in format'
int printf(const char *, ...);

// CHECK: warning: {{.*}}warnings.c:[[@LINE+1]]:48: hcprintf: in format {{.*}} [-Wbackend-plugin]
__attribute__((amdgpu_kernel)) void k(int n) { printf("%d %d\n", n); }
