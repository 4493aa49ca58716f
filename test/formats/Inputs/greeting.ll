target triple = "amdgcn-amd-amdhsa"

@format = private addrspace(4) constant [22 x i8] c"größe %d √ %s\0D\0A%\0A\00"
@word = private addrspace(4) constant [5 x i8] c"🙂\00"

declare i32 @printf(ptr addrspace(4), ...)

define amdgpu_kernel void @greet(i32 %n) {
  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) @format, i32 %n, ptr addrspace(4) @word)
  ret void
}
