; Plain calls: variadic or not, with any result type, and the format in any address space.
;
; RUN: %{run-pass} -S %s -o %t.ll
; RUN: FileCheck %s --check-prefix=IR --implicit-check-not=@printf < %t.ll
; RUN: %{everywhere} --targets=gfx90a,gfx1201 %s -- --arg i32:-3 --check CHECK --seeds 1
;
; The constant formats stand in one table, each padded with NULs to whole pairs of words.
; IR: @hcprintf.formats = {{.*}} c"flat %d\0A\00\00\00\00\00\00\00\00global %d\0A\00\00\00\00\00\00constant
target triple = "amdgcn-amd-amdhsa"

@flat = private constant [9 x i8] c"flat %d\0A\00"
@global = private addrspace(1) constant [11 x i8] c"global %d\0A\00"
@constant = private addrspace(4) constant [13 x i8] c"constant %d\0A\00"
@in_struct = private addrspace(1) constant { i64, [13 x i8] } { i64 -1, [13 x i8] c"..struct %d\0A\00" }
@mutable = addrspace(1) global [12 x i8] c"mutable %d\0A\00"
@empty = private constant [1 x i8] zeroinitializer
@lds = internal addrspace(3) global i64 poison
@results = private constant [21 x i8] c"%d %ld %d %.0f %.0f\0A\00"

declare i32 @printf(ptr, ...)

define amdgpu_kernel void @k(i32 %n) {
  %private = alloca i64, addrspace(5)
  ; CHECK: out: flat -3
  call i32 (ptr, ...) @printf(ptr @flat, i32 %n)
  ; CHECK-NEXT: out: global -3
  call i32 (ptr addrspace(1), ...) @printf(ptr addrspace(1) @global, i32 %n)
  ; CHECK-NEXT: out: constant -3
  call i32 (ptr, ...) @printf(ptr addrspacecast (ptr addrspace(4) @constant to ptr), i32 %n)
  ; CHECK-NEXT: out: struct -3
  %inner = getelementptr i8, ptr addrspace(1) @in_struct, i64 10
  call i32 (ptr addrspace(1), ...) @printf(ptr addrspace(1) %inner, i32 %n)
  ; CHECK-NEXT: out: Mutable -3
  store i8 77, ptr addrspace(1) @mutable
  call i32 (ptr addrspace(1), ...) @printf(ptr addrspace(1) @mutable, i32 %n)
  ; CHECK-NEXT: out: lds -3
  store <8 x i8> <i8 108, i8 100, i8 115, i8 32, i8 37, i8 100, i8 10, i8 0>, ptr addrspace(3) @lds
  call i32 (ptr addrspace(3), ...) @printf(ptr addrspace(3) @lds, i32 %n)
  ; CHECK-NEXT: out: own -3
  store <8 x i8> <i8 111, i8 119, i8 110, i8 32, i8 37, i8 100, i8 10, i8 0>, ptr addrspace(5) %private
  call i32 (ptr addrspace(5), ...) @printf(ptr addrspace(5) %private, i32 %n)

  ; Fixed arity, no fixed parameter at all, and other results. Each line has 8 characters.
  ; CHECK-COUNT-6: out: flat -3
  call void @printf(ptr @flat, i32 %n)
  call i32 (...) @printf(ptr @flat, i32 %n)
  %i8 = call i8 @printf(ptr @flat, i32 %n)
  %i64 = call i64 @printf(ptr @flat, i32 %n)
  %float = call float @printf(ptr @flat, i32 %n)
  %double = call double (ptr, ...) @printf(ptr @flat, i32 %n)
  %nothing = call i32 @printf(ptr @empty)
  ; CHECK-NEXT: out: 8 8 0 8 8
  call i32 (ptr, ...) @printf(ptr @results, i8 %i8, i64 %i64, i32 %nothing, float %float, double %double)
  ; CHECK-NEXT: exit: 0
  ret void
}
