; A module with no triple, data layout, CPU or code object version.
@text = internal constant [6 x i8] c"n=%d\0A\00"
declare i32 @printf(ptr, ...)

define amdgpu_kernel void @k(i32 %n) {
  call i32 (ptr, ...) @printf(ptr @text, i32 %n)
  ret void
}

; RUN: %{run-pass} %s | %{execute} --arg i32:3 | %{check-all}
; CHECK: n=3

; With no CPU named, one lowering serves both wave sizes.
; RUN: %{run-pass} %s -o %t.bc
; RUN: llc -mcpu=gfx1100 -filetype=obj %t.bc -o %t.o && %{link} %t.o -o %t.hsaco
; RUN: hcprintf run %t.hsaco --arg i32:3 --block 40 | grep -cx n=3 | grep -x 40
; RUN: llc -mcpu=%if llvm19+ %{gfx1201%} %else %{gfx1100%} -mattr=+wavefrontsize64 -filetype=obj %t.bc -o %t.o
; RUN: %{link} %t.o -o %t.hsaco
; RUN: hcprintf run %t.hsaco --arg i32:3 --block 40 | grep -cx n=3 | grep -x 40

; What opt was given, or the option, goes into the module.
; DEFINE: %{sticks} = FileCheck %s --check-prefix=STICKS
; RUN: %{run-pass} -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -S %s | %{sticks}
; RUN: %{opt} -passes='hcprintf<cpu=gfx1030>' -S %s | %{sticks}
; RUN: hcprintf lower %s cpu=gfx1030 -S -o - | %{sticks}
; RUN: %{opt} -passes='hcprintf<cpu=gfx90a>' -mtriple=amdgcn-amd-amdhsa -mcpu=gfx1030 -S %s | %{sticks}
; RUN: %{run-pass} -mcpu=gfx1030 -S %s | %{sticks}
; STICKS: target datalayout = "{{.*}}-A5-G1
; STICKS: target triple = "amdgcn-amd-amdhsa"
; STICKS: define amdgpu_kernel void @k(i32 %n) #[[KERNEL:[0-9]+]]
; STICKS: attributes #[[KERNEL]] = {{.*}}"target-cpu"="gfx1030"
; STICKS: !"amd{{hsa|gpu}}_code_object_version"

; Without a kernel, nothing says that this is for a GPU, unless the option does.
; RUN: sed 's/^define amdgpu_kernel/define/' %s > %t.ll
; RUN: %{run-pass} -S %t.ll | grep 'call.*@printf'
; RUN: %{opt} -passes='hcprintf<cpu=gfx90a>' -S %t.ll | not grep @printf
