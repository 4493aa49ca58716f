; A word prints as its bits, however it was made and whether or not the optimiser has been there.
;
; DEFINE: %{launch} = %{execute} --arg i32:-3 --arg f64:1.5 --arg i8:-3 | %{check-all}
; RUN: %{run-pass} %s | %{launch}
; RUN: opt -O1 %s | %{run-pass} | %{launch}
; CHECK: 4294967293 0xfffffffd 253 3ff8000000000000
;
; MLIR's i8 has no sign until a conversion gives it one. A cast of the user's stays the user's, also
; where LLVM has merged it with MLIR's.
; CHECK-NEXT: 253
; RUN: opt -passes='instcombine<no-verify-fixpoint>' %s | %{run-pass} | %{launch}
target triple = "amdgcn-amd-amdhsa"

@format = private constant [15 x i8] c"%ld %p %d %lx\0A\00"
@printfFormat_0 = internal constant [4 x i8] c"%d\0A\00"

declare i64 @__ockl_printf_begin(i64)
declare i64 @__ockl_printf_append_string_n(i64, ptr, i64, i32)
declare i64 @__ockl_printf_append_args(i64, i32, i64, i64, i64, i64, i64, i64, i64, i32)

define amdgpu_kernel void @k(i32 %n, double %x, i8 %given) {
  %byte = trunc i32 %n to i8
  %a0 = call i64 @__ockl_printf_begin(i64 0)
  %a1 = call i64 @__ockl_printf_append_string_n(i64 %a0, ptr @format, i64 15, i32 0)
  %wide = zext i32 %n to i64
  %small = zext i8 %byte to i64
  %bits = bitcast double %x to i64
  call i64 @__ockl_printf_append_args(i64 %a1, i32 4, i64 %wide, i64 %wide, i64 %small, i64 %bits, i64 0, i64 0, i64 0, i32 1)

  %unsigned = zext i8 %given to i32
  %b0 = call i64 @__ockl_printf_begin(i64 0)
  %b1 = call i64 @__ockl_printf_append_string_n(i64 %b0, ptr @printfFormat_0, i64 4, i32 0)
  %word = zext i32 %unsigned to i64
  call i64 @__ockl_printf_append_args(i64 %b1, i32 1, i64 %word, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i32 1)
  ret void
}
