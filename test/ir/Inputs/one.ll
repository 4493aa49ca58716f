target triple = "amdgcn-amd-amdhsa"

@format = private addrspace(4) constant [6 x i8] c"n=%d\0A\00"

declare i32 @printf(ptr addrspace(4), ...)

define amdgpu_kernel void @k(i32 %n) {
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @format, i32 %n)
  ret void
}
