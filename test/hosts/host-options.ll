; The plugin reads some of LLVM's private options. One whose type has changed is left, with a warning.
; RUN: %{run-pass} -amdhsa-code-object-version=4 -S %s 2>&1 | FileCheck %s --check-prefix=READ
; READ-NOT: warning
; READ: code_object_version", i32 400}

; RUN: c++ $(llvm-config --cxxflags) -w -fPIC -shared %S/Inputs/retyped-option.cpp -o %t.so
; RUN: %{run-pass} -load=%t.so -amdhsa-code-object-version=4 -S %s 2>&1 | FileCheck %s
; CHECK: warning: hcprintf: cannot read -amdhsa-code-object-version in this LLVM; give the option 'code-object'
; CHECK: code_object_version", i32 {{[56]}}00}

target triple = "amdgcn-amd-amdhsa"

@text = constant [2 x i8] c"x\00"
declare i32 @printf(ptr, ...)

define amdgpu_kernel void @k() "target-cpu"="gfx90a" {
  call i32 (ptr, ...) @printf(ptr @text)
  ret void
}
