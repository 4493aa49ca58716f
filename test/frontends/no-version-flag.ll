; The calls that MLIR-style frontends emit; no code object version flag in the module.
target triple = "amdgcn-amd-amdhsa"
@text = internal addrspace(1) constant [6 x i8] c"n=%d\0A\00"
declare i64 @__ockl_printf_begin(i64)
declare i64 @__ockl_printf_append_string_n(i64, ptr, i64, i32)
declare i64 @__ockl_printf_append_args(i64, i32, i64, i64, i64, i64, i64, i64, i64, i32)
define amdgpu_kernel void @k(i64 %n) {
  %a = call i64 @__ockl_printf_begin(i64 0)
  %b = call i64 @__ockl_printf_append_string_n(i64 %a, ptr addrspacecast (ptr addrspace(1) @text to ptr), i64 6, i32 0)
  %c = call i64 @__ockl_printf_append_args(i64 %b, i32 1, i64 %n, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i32 1)
  ret void
}

; RUN: %{run-pass} %s | %{execute} --arg i64:3 | %{check-all}
; RUN: llvm-readelf -h %t.hsaco | FileCheck %s --check-prefix=%if llvm20+ %{V6%} %else %{V5%}
; CHECK: n=3

; The choice is written into the module, so llc agrees even when it is told otherwise.
; RUN: %{run-pass} %s | llc -mcpu=gfx90a --amdhsa-code-object-version=4 -filetype=obj -o %t.o
; RUN: %{link} %t.o -o %t.hsaco && hcprintf run %t.hsaco --arg i64:3 | %{check-all}

; RUN: %{opt} -passes='hcprintf<code-object=4>' %s | %{execute} --arg i64:3 | %{check-all}
; RUN: llvm-readelf -h %t.hsaco | FileCheck %s --check-prefix=V4
; RUN: %{run-pass} --amdhsa-code-object-version=4 %s | %{execute} --arg i64:3 | %{check-all}
; RUN: llvm-readelf -h %t.hsaco | FileCheck %s --check-prefix=V4
; RUN: hcprintf lower %s code-object=5 -o - | %{execute} --arg i64:3 | %{check-all}
; RUN: llvm-readelf -h %t.hsaco | FileCheck %s --check-prefix=V5
; RUN: %if llvm19+ %{ hcprintf lower %s code-object=6 -o - | %{execute} --arg i64:3 | %{check-all} %}
; RUN: %if llvm19+ %{ llvm-readelf -h %t.hsaco | FileCheck %s --check-prefix=V6 %}
; V4: ABI Version: 2
; V5: ABI Version: 3
; V6: ABI Version: 4
