; Types that frontends pass as they are. The conversion decides whether an integer has a sign.
; Each format is printed with values that are known only at run time, and then with constants, and
; then is itself read at run time.
;
; RUN: %{plain} %s -- --arg i32:-3 --arg f32:1.5 --arg u64:0 --check CHECK --seeds 2
target triple = "amdgcn-amd-amdhsa"

@signed = private addrspace(4) constant [17 x i8] c"%d %d %d %ld %i\0A\00"
@unsigned = private addrspace(4) constant [17 x i8] c"%u %u %x %lu %o\0A\00"
@lengths = private addrspace(4) constant [22 x i8] c"%hhd %hu %hhu %lx %c\0A\00"
@floats = private addrspace(4) constant [13 x i8] c"%g %g %g %s\0A\00"
@pointers = private addrspace(4) constant [13 x i8] c"%p %p %p %p\0A\00"
@stars = private addrspace(4) constant [14 x i8] c"[%*d] [%.*s]\0A\00"
@binary = private addrspace(4) constant [14 x i8] c"%b %b %b %lb\0A\00"
@word = private addrspace(1) constant [5 x i8] c"word\00"

declare i32 @printf(ptr addrspace(4), ...)

define amdgpu_kernel void @unpromoted(i32 %n, float %x, i64 %zero) {
  %bit = trunc i32 %n to i1
  %byte = trunc i32 %n to i8
  %short = trunc i32 %n to i16
  %half = fptrunc float %x to half
  %bfloat = fptrunc float %x to bfloat

; CHECK-COUNT-3: out: 1 -3 -3 -3 -3
  %signed = getelementptr i8, ptr addrspace(4) @signed, i64 %zero
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @signed, i1 %bit, i8 %byte, i16 %short, i8 %byte, i32 %n)
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @signed, i1 true, i8 -3, i16 -3, i8 -3, i32 -3)
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) %signed, i1 %bit, i8 %byte, i16 %short, i8 %byte, i32 %n)

; CHECK-COUNT-3: out: 1 253 fffd 65533 375
  %unsigned = getelementptr i8, ptr addrspace(4) @unsigned, i64 %zero
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @unsigned, i1 %bit, i8 %byte, i16 %short, i16 %short, i8 %byte)
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @unsigned, i1 true, i8 -3, i16 -3, i16 -3, i8 -3)
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) %unsigned, i1 %bit, i8 %byte, i16 %short, i16 %short, i8 %byte)

; CHECK-COUNT-3: out: -3 253 253 fffffffd A
  %lengths = getelementptr i8, ptr addrspace(4) @lengths, i64 %zero
  %letter = add i8 %byte, 68
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @lengths, i16 %short, i8 %byte, i16 %short, i32 %n, i8 %letter)
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @lengths, i16 -3, i8 -3, i16 -3, i32 -3, i8 65)
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) %lengths, i16 %short, i8 %byte, i16 %short, i32 %n, i8 %letter)

; CHECK-COUNT-3: out: 1.5 1.5 1.5 word
  %floats = getelementptr i8, ptr addrspace(4) @floats, i64 %zero
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @floats, half %half, bfloat %bfloat, float %x, ptr addrspace(1) @word)
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @floats, half 1.5, bfloat 1.5, float 1.5, ptr addrspace(1) @word)
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) %floats, half %half, bfloat %bfloat, float %x, ptr addrspace(1) @word)

; A 32-bit pointer prints its own 32 bits: into LDS, scratch and 32-bit constant memory.
; CHECK-COUNT-3: out: 0xfffffffd 0x10 0xfffffffd 0x20
  %pointers = getelementptr i8, ptr addrspace(4) @pointers, i64 %zero
  %sixteen = add i32 %n, 19
  %lds = inttoptr i32 %n to ptr addrspace(3)
  %scratch = inttoptr i32 %sixteen to ptr addrspace(5)
  %low = inttoptr i32 %n to ptr addrspace(6)
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @pointers, ptr addrspace(3) %lds, ptr addrspace(5) %scratch, ptr addrspace(6) %low, i64 32)
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @pointers, ptr addrspace(3) inttoptr (i32 -3 to ptr addrspace(3)), ptr addrspace(5) inttoptr (i32 16 to ptr addrspace(5)), ptr addrspace(6) inttoptr (i32 -3 to ptr addrspace(6)), i64 32)
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) %pointers, ptr addrspace(3) %lds, ptr addrspace(5) %scratch, ptr addrspace(6) %low, i64 32)

; CHECK-COUNT-3: out: [1 ] [w]
  %stars = getelementptr i8, ptr addrspace(4) @stars, i64 %zero
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @stars, i8 %byte, i1 %bit, i1 %bit, ptr addrspace(1) @word)
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @stars, i8 -3, i1 true, i1 true, ptr addrspace(1) @word)
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) %stars, i8 %byte, i1 %bit, i1 %bit, ptr addrspace(1) @word)

; CHECK-COUNT-2: out: 1 11111101 1111111111111101 11111101
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @binary, i1 %bit, i8 %byte, i16 %short, i8 %byte)
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @binary, i1 true, i8 -3, i16 -3, i8 -3)
  ret void
}
; CHECK-NEXT: exit: 0
