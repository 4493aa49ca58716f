; A later LLVM's amdgpu-no-* attribute may deny an input that a print needs, so it goes from every
; function that can print. One that is known to be harmless stays.
;
; RUN: %{opt} -passes='hcprintf<inline=never>' -S %s | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

@format = private constant [3 x i8] c"x\0A\00"

declare i32 @printf(ptr, ...)

; CHECK: define amdgpu_kernel void @prints() [[PRINTS:#[0-9]+]]
define amdgpu_kernel void @prints() "amdgpu-no-future-ptr" "amdgpu-no-heap-ptr" {
  call i32 (ptr, ...) @printf(ptr @format)
  ret void
}

; CHECK: define amdgpu_kernel void @quiet() [[QUIET:#[0-9]+]]
define amdgpu_kernel void @quiet() "amdgpu-no-future-ptr" {
  ret void
}

; CHECK-DAG: attributes [[PRINTS]] = { convergent "amdgpu-no-heap-ptr" }
; CHECK-DAG: attributes [[QUIET]] = { "amdgpu-no-future-ptr"{{.*}} }
