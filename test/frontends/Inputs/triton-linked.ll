; Triton 3.6.0's "llir" for the kernel in docs/triton.md, without the hook: AMD's libraries are linked
; and optimised. The two prints were inlined, and the assert's last call lost its result.
; Cut down: each piece of the library keeps only its load of the hostcall buffer, and what older
; LLVMs cannot read is gone. It cannot print.
target triple = "amdgcn-amd-amdhsa"

@printfFormat_2 = internal constant [81 x i8] c"device assertion failed: 'index is 100% of the limit', in unknown at roots.py:16\0A"

define amdgpu_kernel void @roots(ptr addrspace(1) inreg readonly %0, i32 inreg %1, ptr addrspace(1) inreg readnone %2, ptr addrspace(1) inreg readnone %3) local_unnamed_addr #0 {
  %5 = tail call i32 @llvm.amdgcn.workitem.id.x()
  %6 = tail call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %7 = getelementptr inbounds i8, ptr addrspace(4) %6, i64 80
  %8 = load i64, ptr addrspace(4) %7, align 8
  %9 = inttoptr i64 %8 to ptr addrspace(1)
  %10 = getelementptr inbounds i8, ptr addrspace(1) %9, i64 24
  %11 = load atomic i64, ptr addrspace(1) %10 syncscope("one-as") acquire, align 8
  br label %__ockl_printf_append_args.exit43

__ockl_printf_append_args.exit43:
  %.not = icmp slt i32 %5, %1
  br i1 %.not, label %14, label %12

12:
  %13 = tail call fastcc i64 @__ockl_fprintf_stderr_begin()
  tail call fastcc void @__ockl_printf_append_string_n(i64 %13, ptr nonnull @printfFormat_2, i64 81, i32 1)
  tail call void @llvm.trap()
  unreachable

14:
  ret void
}

define internal fastcc i64 @__ockl_fprintf_stderr_begin() unnamed_addr #1 {
  %1 = tail call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %2 = getelementptr inbounds i8, ptr addrspace(4) %1, i64 80
  %3 = load i64, ptr addrspace(4) %2, align 8
  ret i64 %3
}

define internal fastcc void @__ockl_printf_append_string_n(i64 noundef %0, ptr noundef readonly %1, i64 noundef %2, i32 noundef %3) unnamed_addr #1 {
  %5 = tail call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
  %6 = getelementptr inbounds i8, ptr addrspace(4) %5, i64 80
  %7 = load i64, ptr addrspace(4) %6, align 8
  ret void
}

declare i32 @llvm.amdgcn.workitem.id.x()
declare ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr()
declare void @llvm.trap()

attributes #0 = { nounwind "amdgpu-flat-work-group-size"="1,64" "uniform-work-group-size"="true" }
attributes #1 = { convergent noinline norecurse nounwind "amdgpu-flat-work-group-size"="1,64" }

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 500}
