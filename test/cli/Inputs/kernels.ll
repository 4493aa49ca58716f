; Kernels that need no lowering: one of each kind that inspect tells apart.
target triple = "amdgcn-amd-amdhsa"

define amdgpu_kernel void @prints(ptr addrspace(1) %out, i32 %index) {
  %array = alloca [40 x i32], addrspace(5)
  %element = getelementptr i32, ptr addrspace(5) %array, i32 %index
  store volatile i32 1, ptr addrspace(5) %element
  %hidden = call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  store ptr addrspace(4) %hidden, ptr addrspace(1) %out
  ret void
}

define amdgpu_kernel void @silent() "amdgpu-no-hostcall-ptr" "amdgpu-no-implicitarg-ptr" {
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 500}
