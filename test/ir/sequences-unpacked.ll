; Sequences that cannot be packed still print, through entry points that the pass supplies.
;
; RUN: %{run-pass} -pass-remarks=hcprintf -S %s 2> %t.remarks | not grep @__ockl_
; RUN: not grep 'print of' %t.remarks
; RUN: %{everywhere} --targets=gfx90a,gfx1100,gfx1201 %s -- --arg i64:3 --check CHECK --seeds 2
;
; In the pipeline, where the optimiser sees them between the two stages.
; RUN: %{opt} -O2 %s | %{execute} --arg i64:3 | sed 's/^/out: /' > %t.out
; RUN: echo 'exit: 0' | cat %t.out - | %{check-all}
;
; Every lane of a wave has a message of its own.
; RUN: hcprintf run %t.hsaco --arg i64:3 --block 70 | sed 's/^/out: /' | sort \
; RUN:   | diff - <(for i in $(seq 70); do cat %t.out; done | sort)
;
; The controls reach these sequences too.
; RUN: %{opt} -passes='hcprintf<only=grid>' %s | %{execute} --arg i64:3 --block 70 --grid 2 \
; RUN:   | sed 's/^/out: /' | diff - %t.out
; RUN: %{opt} -passes='hcprintf<strip=prints>' %s | %{execute} --arg i64:3 | count 0
target triple = "amdgcn-amd-amdhsa"

@one = private constant [7 x i8] c"%s %d\0A\00"
@three = private constant [13 x i8] c"%s %d %d %d\0A\00"
@loop = private constant [5 x i8] c"loop\00"
@branch = private constant [7 x i8] c"branch\00"
@helper = private constant [7 x i8] c"helper\00"
@count = private constant [6 x i8] c"count\00"
@last = private constant [5 x i8] c"last\00"
@memory = private constant [7 x i8] c"memory\00"
@pointer = private constant [8 x i8] c"pointer\00"
@append = addrspace(1) global ptr @__ockl_printf_append_args

declare i64 @__ockl_printf_begin(i64)
declare i64 @__ockl_printf_append_string_n(i64, ptr, i64, i32)
declare i64 @__ockl_printf_append_args(i64, i32, i64, i64, i64, i64, i64, i64, i64, i32)

define internal i64 @begin_in_helper() noinline {
entry:
  %0 = call i64 @__ockl_printf_begin(i64 0)
  %1 = call i64 @__ockl_printf_append_string_n(i64 %0, ptr @one, i64 7, i32 0)
  %2 = call i64 @__ockl_printf_append_string_n(i64 %1, ptr @helper, i64 7, i32 0)
  ret i64 %2
}

define amdgpu_kernel void @k(i64 %n) {
entry:
  %slot = alloca i64, addrspace(5)
  %own = alloca i32, addrspace(5)
  %n32 = trunc i64 %n to i32
  %is_three = icmp eq i64 %n, 3

  ; CHECK: out: loop 0 1 2
  %a0 = call i64 @__ockl_printf_begin(i64 0)
  %a1 = call i64 @__ockl_printf_append_string_n(i64 %a0, ptr @three, i64 13, i32 0)
  %a2 = call i64 @__ockl_printf_append_string_n(i64 %a1, ptr @loop, i64 5, i32 0)
  br label %again
again:
  %i = phi i64 [ 0, %entry ], [ %next, %again ]
  %a3 = phi i64 [ %a2, %entry ], [ %a4, %again ]
  %next = add i64 %i, 1
  %is_done = icmp eq i64 %next, %n
  %done = zext i1 %is_done to i32
  %a4 = call i64 @__ockl_printf_append_args(i64 %a3, i32 1, i64 %i, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i32 %done)
  br i1 %is_done, label %two_ends, label %again

two_ends:
  ; CHECK-NEXT: out: branch 3
  %b0 = call i64 @__ockl_printf_begin(i64 0)
  %b1 = call i64 @__ockl_printf_append_string_n(i64 %b0, ptr @one, i64 7, i32 0)
  %b2 = call i64 @__ockl_printf_append_string_n(i64 %b1, ptr @branch, i64 7, i32 0)
  br i1 %is_three, label %left, label %right
left:
  call i64 @__ockl_printf_append_args(i64 %b2, i32 1, i64 %n, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i32 1)
  br label %rest
right:
  call i64 @__ockl_printf_append_args(i64 %b2, i32 1, i64 -1, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i32 1)
  br label %rest

rest:
  ; CHECK-NEXT: out: helper 3
  %c0 = call i64 @begin_in_helper()
  call i64 @__ockl_printf_append_args(i64 %c0, i32 1, i64 %n, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i32 1)

  ; The count of words, and then the mark of the last call, are known only at run time.
  ; CHECK-NEXT: out: count 4 5 6
  %d0 = call i64 @__ockl_printf_begin(i64 0)
  %d1 = call i64 @__ockl_printf_append_string_n(i64 %d0, ptr @three, i64 13, i32 0)
  %d2 = call i64 @__ockl_printf_append_string_n(i64 %d1, ptr @count, i64 6, i32 0)
  call i64 @__ockl_printf_append_args(i64 %d2, i32 %n32, i64 4, i64 5, i64 6, i64 7, i64 0, i64 0, i64 0, i32 1)
  ; CHECK-NEXT: out: last 3
  %e0 = call i64 @__ockl_printf_begin(i64 0)
  %e1 = call i64 @__ockl_printf_append_string_n(i64 %e0, ptr @one, i64 7, i32 0)
  %e2 = call i64 @__ockl_printf_append_string_n(i64 %e1, ptr @last, i64 5, i32 0)
  %ends = zext i1 %is_three to i32
  call i64 @__ockl_printf_append_args(i64 %e2, i32 1, i64 %n, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i32 %ends)

  ; CHECK-NEXT: out: memory 3
  %f0 = call i64 @__ockl_printf_begin(i64 0)
  store volatile i64 %f0, ptr addrspace(5) %slot
  %f1 = load volatile i64, ptr addrspace(5) %slot
  %f2 = call i64 @__ockl_printf_append_string_n(i64 %f1, ptr @one, i64 7, i32 0)
  %f3 = call i64 @__ockl_printf_append_string_n(i64 %f2, ptr @memory, i64 7, i32 0)
  call i64 @__ockl_printf_append_args(i64 %f3, i32 1, i64 %n, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i32 1)

  ; CHECK-NEXT: out: pointer 3
  %g0 = call i64 @__ockl_printf_begin(i64 0)
  %g1 = call i64 @__ockl_printf_append_string_n(i64 %g0, ptr @one, i64 7, i32 0)
  %g2 = call i64 @__ockl_printf_append_string_n(i64 %g1, ptr @pointer, i64 8, i32 0)
  %append = load ptr, ptr addrspace(1) @append
  call i64 %append(i64 %g2, i32 1, i64 %n, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i32 1)

  ; A string changes after it is appended, and before the message ends.
  ; CHECK-NEXT: out: old 3
  %text = addrspacecast ptr addrspace(5) %own to ptr
  store i32 u0x646c6f, ptr %text
  %h0 = call i64 @__ockl_printf_begin(i64 0)
  %h1 = call i64 @__ockl_printf_append_string_n(i64 %h0, ptr @one, i64 7, i32 0)
  %h2 = call i64 @__ockl_printf_append_string_n(i64 %h1, ptr %text, i64 4, i32 0)
  store i32 u0x77656e, ptr %text
  call i64 @__ockl_printf_append_args(i64 %h2, i32 1, i64 %n, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i32 1)

  ; The frontend has packed the string into a word itself.
  ; CHECK-NEXT: out: packed 3
  %i0 = call i64 @__ockl_printf_begin(i64 0)
  %i1 = call i64 @__ockl_printf_append_string_n(i64 %i0, ptr @one, i64 7, i32 0)
  call i64 @__ockl_printf_append_args(i64 %i1, i32 2, i64 u0x64656b636170, i64 %n, i64 0, i64 0, i64 0, i64 0, i64 0, i32 1)

  ; The format too.
  ; CHECK-NEXT: out: raw 3
  %j0 = call i64 @__ockl_printf_begin(i64 0)
  call i64 @__ockl_printf_append_args(i64 %j0, i32 2, i64 u0x0a642520776172, i64 %n, i64 0, i64 0, i64 0, i64 0, i64 0, i32 1)

  ; CHECK-NEXT: exit: 0
  ret void
}
