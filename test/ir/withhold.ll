; At -O0 LLVM lists the buffer for every kernel. The pass withholds it where the module proves that
; nothing which the kernel reaches could read it.
;
; RUN: %{opt} -passes='hcprintf<code-object=5>' %s | %{notes} | %{check-all} --check-prefixes=CHECK,V5
; RUN: %{opt} -passes='hcprintf<code-object=4>' %s | %{notes} | %{check-all} --check-prefixes=CHECK,V4
target triple = "amdgcn-amd-amdhsa"

@format = private constant [4 x i8] c"hi\0A\00"
@sink = addrspace(1) global i64 0

declare i32 @printf(ptr, ...)
declare ptr @malloc(i64)
declare void @elsewhere()

define void @talks() {
  call i32 (ptr, ...) @printf(ptr @format)
  ret void
}

define internal void @quiet() {
  call void @quiet()
  call void asm sideeffect "s_nop 0", ""()
  call void @llvm.amdgcn.s.barrier()
  ret void
}

define linkonce_odr hidden void @inline() { ret void }
define weak hidden void @replaceable() { ret void }

; As AMD's malloc does, with the libraries linked.
define internal void @reads_80() {
  %arguments = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %slot = getelementptr i64, ptr addrspace(4) %arguments, i64 10
  %buffer = load i64, ptr addrspace(4) %slot
  store i64 %buffer, ptr addrspace(1) @sink
  ret void
}

; CHECK: prints: {{[0-9]+}}
define amdgpu_kernel void @prints() {
  call void @talks()
  ret void
}

; CHECK: empty: none
define amdgpu_kernel void @empty() { ret void }

; CHECK: calls_quiet: none
define amdgpu_kernel void @calls_quiet() {
  call void @quiet()
  ret void
}

; Another file may have built it with its asserts on.
; CHECK: calls_inline: {{[0-9]+}}
define amdgpu_kernel void @calls_inline() {
  call void @inline()
  ret void
}

; CHECK: takes_address: none
define amdgpu_kernel void @takes_address() {
  store ptr @talks, ptr addrspace(1) @sink
  ret void
}

; CHECK: calls_weak: {{[0-9]+}}
define amdgpu_kernel void @calls_weak() {
  call void @replaceable()
  ret void
}

; CHECK: calls_undefined: {{[0-9]+}}
define amdgpu_kernel void @calls_undefined() {
  call void @elsewhere()
  ret void
}

; CHECK: calls_malloc: {{[0-9]+}}
define amdgpu_kernel void @calls_malloc() {
  call ptr @malloc(i64 8)
  ret void
}

; CHECK: calls_pointer: {{[0-9]+}}
define amdgpu_kernel void @calls_pointer(ptr %function) {
  call void %function()
  ret void
}

; CHECK: sanitized: {{[0-9]+}}
define amdgpu_kernel void @sanitized() sanitize_address { ret void }

; CHECK: instrumented: {{[0-9]+}}
define amdgpu_kernel void @instrumented() "instrument-function-entry"="__cyg_profile_func_enter" {
  ret void
}

; V5: offset_80: 80
; V4: offset_80: none
define amdgpu_kernel void @offset_80() {
  call void @reads_80()
  ret void
}

; V5: offset_24: none
; V4: offset_24: 24
define amdgpu_kernel void @offset_24() {
  %arguments = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %slot = getelementptr i8, ptr addrspace(4) %arguments, i64 24
  load volatile i64, ptr addrspace(4) %slot
  ret void
}

; A load that only ends in the slot, and one that ends just before it.
; V5: overlaps_80: 80
; V4: overlaps_80: none
define amdgpu_kernel void @overlaps_80() {
  %arguments = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %slot = getelementptr i8, ptr addrspace(4) %arguments, i64 72
  load volatile <3 x i32>, ptr addrspace(4) %slot
  ret void
}

; CHECK: offset_72: none
define amdgpu_kernel void @offset_72() {
  %arguments = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %slot = getelementptr i8, ptr addrspace(4) %arguments, i64 72
  load volatile i64, ptr addrspace(4) %slot
  ret void
}

; CHECK: any_offset: {{[0-9]+}}
define amdgpu_kernel void @any_offset(i64 %offset) {
  %arguments = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %slot = getelementptr i8, ptr addrspace(4) %arguments, i64 %offset
  load volatile i64, ptr addrspace(4) %slot
  ret void
}

; CHECK: pointer_escapes: {{[0-9]+}}
define amdgpu_kernel void @pointer_escapes() {
  %arguments = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  store ptr addrspace(4) %arguments, ptr addrspace(1) @sink
  ret void
}
