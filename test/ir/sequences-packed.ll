; Sequences written by hand, or by MLIR or Triton, that are packed: each takes one round trip.
;
; RUN: %{run-pass} -pass-remarks=hcprintf -S %s 2> %t.remarks | not grep @__ockl_
; RUN: grep -c 'print of' %t.remarks | grep -x 6
; RUN: %{everywhere} --targets=gfx90a,gfx1100 %s -- --arg i64:3 --check CHECK --seeds 1 \
; RUN:   --stat 'round trips=6'
target triple = "amdgcn-amd-amdhsa"

@two = private constant [7 x i8] c"%d %d\0A\00"
@text = private constant [9 x i8] c"[%s] %d\0A\00"
@letters = private constant [7 x i8] c"abcdef\00"

declare i64 @__ockl_printf_begin(i64)
declare i64 @__ockl_printf_append_string_n(i64, ptr, i64, i32)
declare i64 @__ockl_printf_append_args(i64, i32, i64, i64, i64, i64, i64, i64, i64, i32)
declare i64 @__ockl_fprintf_stderr_begin()
declare i64 @__ockl_fprintf_append_string_n(i64, ptr, i64, i32)

define amdgpu_kernel void @k(i64 %n) {
  %slot = alloca i64, addrspace(5)

  ; An append that carries no word, between two that do.
  ; CHECK: out: 3 7
  %a0 = call i64 @__ockl_printf_begin(i64 0)
  %a1 = call i64 @__ockl_printf_append_string_n(i64 %a0, ptr @two, i64 7, i32 0)
  %a2 = call i64 @__ockl_printf_append_args(i64 %a1, i32 1, i64 %n, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i32 0)
  %a3 = call i64 @__ockl_printf_append_args(i64 %a2, i32 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i32 0)
  %count = call i64 @__ockl_printf_append_args(i64 %a3, i32 1, i64 7, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i32 1)

  ; The handle passes through a stack slot. An argument is the result of the last print.
  ; CHECK-NEXT: out: 4 3
  %b0 = call i64 @__ockl_printf_begin(i64 0)
  store i64 %b0, ptr addrspace(5) %slot
  %b1 = load i64, ptr addrspace(5) %slot
  %b2 = call i64 @__ockl_printf_append_string_n(i64 %b1, ptr @two, i64 7, i32 0)
  call i64 @__ockl_printf_append_args(i64 %b2, i32 2, i64 %count, i64 %n, i64 0, i64 0, i64 0, i64 0, i64 0, i32 1)

  ; An argument is chosen by a branch between the calls.
  ; CHECK-NEXT: out: 3 1
  %c0 = call i64 @__ockl_printf_begin(i64 0)
  %c1 = call i64 @__ockl_printf_append_string_n(i64 %c0, ptr @two, i64 7, i32 0)
  %is_three = icmp eq i64 %n, 3
  br i1 %is_three, label %three, label %join
three:
  br label %join
join:
  %chosen = phi i64 [ 1, %three ], [ 0, %0 ]
  call i64 @__ockl_printf_append_args(i64 %c1, i32 2, i64 %n, i64 %chosen, i64 0, i64 0, i64 0, i64 0, i64 0, i32 1)

  ; CHECK-NEXT: out: [abcdef] 3
  %d0 = call i64 @__ockl_printf_begin(i64 0)
  %d1 = call i64 @__ockl_printf_append_string_n(i64 %d0, ptr @text, i64 9, i32 0)
  %d2 = call i64 @__ockl_printf_append_string_n(i64 %d1, ptr @letters, i64 7, i32 0)
  call i64 @__ockl_printf_append_args(i64 %d2, i32 1, i64 %n, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i32 1)

  ; A null string prints as nothing.
  ; CHECK-NEXT: out: [] 3
  %e0 = call i64 @__ockl_printf_begin(i64 0)
  %e1 = call i64 @__ockl_printf_append_string_n(i64 %e0, ptr @text, i64 9, i32 0)
  %e2 = call i64 @__ockl_printf_append_string_n(i64 %e1, ptr null, i64 0, i32 0)
  call i64 @__ockl_printf_append_args(i64 %e2, i32 1, i64 %n, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i32 1)

  ; CHECK-NEXT: err: abcdef
  %f0 = call i64 @__ockl_fprintf_stderr_begin()
  call i64 @__ockl_fprintf_append_string_n(i64 %f0, ptr @letters, i64 7, i32 1)
  ; CHECK-NEXT: exit: 0
  ret void
}
