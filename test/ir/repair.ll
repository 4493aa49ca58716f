; Every function here promises what a print breaks, as it may after an earlier optimisation. LLVM
; would drop the buffer from the metadata, or the call altogether, without a word.
;
; RUN: %{run-pass} -S %s -o %t.ll
; RUN: FileCheck %s --check-prefix=IR < %t.ll
; RUN: cat %t.ll | %{notes} | %{check-all} --check-prefix=BUFFER
;
; DEFINE: %{each} = for k in direct deep recursive by_pointer by_alias; do \
; DEFINE:   hcprintf run %t.hsaco --kernel $k --arg i32:3; done | %{check-all}
; RUN: %{each}
; RUN: opt -O2 %t.ll | %{execute} --kernel silent --arg i32:3 && %{each}
; RUN: %{opt} -O2 %s | %{execute} --kernel silent --arg i32:3 && %{each}
; CHECK:      n=3
; CHECK-NEXT: n=4
; CHECK-NEXT: n=0
; CHECK-NEXT: n=3
; CHECK-NEXT: n=3
;
; A prefix needs the ids, which the same attributes deny.
; RUN: %{opt} -passes='hcprintf<prefix=thread>,default<O1>' %s \
; RUN:   | %{execute} --kernel deep --arg i32:3 --grid 2,3,4 --block 2,3,4 > %t.out
; RUN: sort -u %t.out | count 576
; RUN: grep -Fx '[block 1,2,3 thread 1,2,3] n=4' %t.out
target triple = "amdgcn-amd-amdhsa"

@format = private constant [6 x i8] c"n=%d\0A\00"
@table = addrspace(1) global ptr @taken
@alias = internal alias void (i32), ptr @aliased

declare i32 @printf(ptr, ...) memory(none) willreturn nounwind

; IR: define internal void @leaf(i32 %n) [[REPAIRED:#[0-9]+]]
define internal void @leaf(i32 %n) #0 {
  call i32 (ptr, ...) @printf(ptr @format, i32 %n) #1
  ret void
}

; IR: define internal void @middle(i32 %n) [[REPAIRED]]
; IR: call void @leaf(i32 %next) [[CALL:#[0-9]+]]
; IR: call i32 @pure(i32 %n) [[PURE_CALL:#[0-9]+]]
define internal void @middle(i32 %n) #0 {
  %next = add i32 %n, 1
  call void @leaf(i32 %next) #1
  call i32 @pure(i32 %n) #1
  ret void
}

; IR: define internal void @even(i32 %n) [[REPAIRED]]
define internal void @even(i32 %n) #0 {
  %less = sub i32 %n, 1
  call void @odd(i32 %less) #1
  ret void
}

; IR: define internal void @odd(i32 %n) [[REPAIRED]]
define internal void @odd(i32 %n) #0 {
  %is_zero = icmp eq i32 %n, 0
  br i1 %is_zero, label %print, label %deeper
print:
  call void @leaf(i32 %n) #1
  ret void
deeper:
  call void @even(i32 %n) #1
  ret void
}

; IR: define internal void @taken(i32 %n) [[REPAIRED]]
define internal void @taken(i32 %n) #0 {
  call void @leaf(i32 %n) #1
  ret void
}

; IR: define internal void @dispatch(i32 %n) [[REPAIRED]]
; IR: call void %target(i32 %n) [[CALL]]
define internal void @dispatch(i32 %n) #0 {
  %target = load ptr, ptr addrspace(1) @table
  notail call void %target(i32 %n) #1
  ret void
}

define internal void @aliased(i32 %n) #0 {
  call void @leaf(i32 %n) #1
  ret void
}

; IR: define internal i32 @pure(i32 %n) [[PURE:#[0-9]+]]
define internal i32 @pure(i32 %n) #0 {
  ret i32 %n
}

; BUFFER: direct: 88
define amdgpu_kernel void @direct(i32 %n) #0 "amdgpu-implicitarg-num-bytes"="16" {
  call i32 (ptr, ...) @printf(ptr @format, i32 %n) #1
  ret void
}

; BUFFER: deep: 88
define amdgpu_kernel void @deep(i32 %n) #0 {
  call void @middle(i32 %n) #1
  ret void
}

; BUFFER: recursive: 88
define amdgpu_kernel void @recursive(i32 %n) #0 {
  call void @even(i32 %n) #1
  ret void
}

; BUFFER: by_pointer: 88
define amdgpu_kernel void @by_pointer(i32 %n) #0 {
  call void @dispatch(i32 %n) #1
  ret void
}

; BUFFER: by_alias: 88
define amdgpu_kernel void @by_alias(i32 %n) #0 {
  call void @alias(i32 %n) #1
  ret void
}

; IR: define amdgpu_kernel void @silent(i32 %n) [[PURE]]
; BUFFER: silent: none
define amdgpu_kernel void @silent(i32 %n) #0 {
  call i32 @pure(i32 %n) #1
  ret void
}

; IR-DAG: attributes [[REPAIRED]] = { convergent noinline nounwind "amdgpu-no-workgroup-id-x" {{[^}]*}}"amdgpu-no-workitem-id-z" }
; IR-DAG: attributes [[CALL]] = { convergent nounwind }
; IR-DAG: attributes [[PURE]] = { noinline nosync nounwind willreturn memory(none) "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr"
; IR-DAG: attributes [[PURE_CALL]] = { nosync nounwind willreturn memory(none) "amdgpu-no-hostcall-ptr" }
attributes #0 = { noinline nosync nounwind willreturn memory(none)
                  "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr"
                  "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z"
                  "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" }
attributes #1 = { nosync nounwind willreturn memory(none) "amdgpu-no-hostcall-ptr" }
