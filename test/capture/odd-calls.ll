; Ways to call the family that C's frontend does not write.
;
; RUN: %{run-pass} -S %s | not grep -e '@printf' -e '@putchar'
; RUN: %{plain} %s -- --arg i32:3 --check CHECK --seeds 1
target triple = "amdgcn-amd-amdhsa"

@one = private addrspace(4) constant [4 x i8] c"%d\0A\00"
@three = private addrspace(4) constant [10 x i8] c"%d %d %x\0A\00"

declare i32 @printf(ptr addrspace(4), ...)

define available_externally i32 @putchar(i32 %c) noinline {
  ret i32 0
}

define amdgpu_kernel void @k(i32 %n) personality ptr null {
entry:
  ; An attribute says how a small integer is promoted, whatever the conversion.
  ; CHECK: out: 253 200 fffffffd
  %negative = sub i32 0, %n
  %byte = trunc i32 %negative to i8
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @three, i8 zeroext %byte, i8 zeroext 200, i8 signext %byte)

  ; A copy for inlining is no definition.
  ; CHECK-NEXT: out: A3
  call i32 @putchar(i32 65)
  %count = invoke i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @one, i32 %n) to label %done unwind label %thrown

done:
  ; CHECK-NEXT: out: 2
  %result = phi i32 [ %count, %entry ]
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @one, i32 %result)
  ret void

thrown:
  %unused = phi i32 [ %n, %entry ]
  landingpad { ptr, i32 } cleanup
  unreachable
}
; CHECK-NEXT: exit: 0
