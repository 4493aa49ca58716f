target triple = "amdgcn-amd-amdhsa"

declare i64 @__ockl_printf_begin(i64)
declare float @__ocml_sin_f32(float)

define amdgpu_kernel void @unlowered() {
  call i64 @__ockl_printf_begin(i64 0)
  call float @__ocml_sin_f32(float 1.0)
  ret void
}
