target triple = "amdgcn-amd-amdhsa"

@format = private constant [6 x i8] c"n=%d\0A\00"
declare i32 @printf(ptr, ...)

define amdgpu_kernel void @print(i32 %n) "target-cpu"="gfx90a" {
  call i32 (ptr, ...) @printf(ptr @format, i32 %n)
  ret void
}
