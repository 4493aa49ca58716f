; ModuleID = 'LLVMDialectModule'
source_filename = "LLVMDialectModule"
target datalayout = "e-p:64:64-p1:64:64-p2:32:32-p3:32:32-p4:64:64-p5:32:32-p6:32:32-p7:160:256:256:32-p8:128:128:128:48-p9:192:256:256:32-i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024-v2048:2048-n32:64-S32-A5-G1-ni:7:8:9"
target triple = "amdgcn-amd-amdhsa"

@printfFormat_2 = internal constant [81 x i8] c"device assertion failed: 'index is 100% of the limit', in unknown at roots.py:16\0A"
@printfFormat_1 = internal constant [36 x i8] c"pid (%u, %u, %u) idx () blocks: %i\0A\00"
@printfFormat_0 = internal constant [37 x i8] c"pid (%u, %u, %u) idx (%2u) root: %f\0A\00"

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare !dbg !6 float @llvm.amdgcn.sqrt.f32(float) #0

define amdgpu_kernel void @roots(ptr addrspace(1) inreg readonly captures(none) %0, i32 inreg %1, ptr addrspace(1) inreg readnone captures(none) %2, ptr addrspace(1) inreg readnone captures(none) %3) local_unnamed_addr #1 !dbg !9 {
  %5 = tail call i32 @llvm.amdgcn.workgroup.id.x(), !dbg !10
  %6 = shl i32 %5, 6, !dbg !11
  %7 = tail call i32 @llvm.amdgcn.workitem.id.x(), !dbg !12
  %8 = and i32 %7, 63, !dbg !12
  %9 = or disjoint i32 %6, %8, !dbg !13
  %10 = sext i32 %9 to i64, !dbg !14
  %11 = getelementptr float, ptr addrspace(1) %0, i64 %10, !dbg !14
  %12 = load <1 x float>, ptr addrspace(1) %11, align 4, !dbg !15
  %13 = extractelement <1 x float> %12, i64 0, !dbg !15
  %14 = sitofp i32 %9 to float, !dbg !16
  %15 = fadd float %13, %14, !dbg !16
  %16 = tail call float @llvm.amdgcn.sqrt.f32(float %15), !dbg !17
  %17 = tail call i32 @llvm.amdgcn.workgroup.id.y(), !dbg !18
  %18 = tail call i32 @llvm.amdgcn.workgroup.id.z(), !dbg !18
  %result.i = tail call i64 @__ockl_printf_begin(i64 0)
  %result.i5 = tail call i64 @__ockl_printf_append_string_n(i64 %result.i, ptr nonnull @printfFormat_0, i64 37, i32 0)
  %19 = zext i32 %5 to i64
  %20 = zext i32 %17 to i64
  %21 = zext i32 %18 to i64
  %22 = zext nneg i32 %8 to i64
  %23 = fpext float %16 to double
  %24 = bitcast double %23 to i64
  %result.i3 = tail call i64 @__ockl_printf_append_args(i64 %result.i5, i32 5, i64 range(i64 -2147483648, 4294967296) %19, i64 range(i64 -2147483648, 4294967296) %20, i64 range(i64 -2147483648, 4294967296) %21, i64 range(i64 -2147483648, 2147483648) %22, i64 %24, i64 0, i64 0, i32 1)
  %25 = tail call ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr(), !dbg !19
  %26 = load i32, ptr addrspace(4) %25, align 4, !dbg !19, !tbaa !20
  %result.i1 = tail call i64 @__ockl_printf_begin(i64 0)
  %result.i6 = tail call i64 @__ockl_printf_append_string_n(i64 %result.i1, ptr nonnull @printfFormat_1, i64 36, i32 0)
  %27 = sext i32 %5 to i64
  %28 = sext i32 %17 to i64
  %29 = sext i32 %18 to i64
  %30 = sext i32 %26 to i64
  %result.i4 = tail call i64 @__ockl_printf_append_args(i64 %result.i6, i32 4, i64 range(i64 -2147483648, 4294967296) %27, i64 range(i64 -2147483648, 4294967296) %28, i64 range(i64 -2147483648, 4294967296) %29, i64 range(i64 -2147483648, 2147483648) %30, i64 0, i64 0, i64 0, i32 1)
  %.not = icmp slt i32 %9, %1, !dbg !24
  br i1 %.not, label %32, label %31, !dbg !25

31:                                               ; preds = %4
  %result.i2 = tail call i64 @__ockl_fprintf_stderr_begin()
  %result.i7 = tail call i64 @__ockl_printf_append_string_n(i64 %result.i2, ptr nonnull @printfFormat_2, i64 81, i32 1)
  fence syncscope("workgroup") release, !dbg !25
  tail call void @llvm.amdgcn.s.barrier(), !dbg !25
  fence syncscope("workgroup") acquire, !dbg !25
  tail call void @llvm.trap(), !dbg !25
  unreachable, !dbg !25

32:                                               ; preds = %4
  fence syncscope("workgroup") release, !dbg !25
  tail call void @llvm.amdgcn.s.barrier(), !dbg !25
  fence syncscope("workgroup") acquire, !dbg !25
  ret void, !dbg !26
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.x() #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef range(i32 0, 1024) i32 @llvm.amdgcn.workitem.id.x() #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.y() #0

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef i32 @llvm.amdgcn.workgroup.id.z() #0

; Function Attrs: convergent mustprogress nocallback nofree nounwind willreturn
declare void @llvm.amdgcn.s.barrier() #2

; Function Attrs: cold noreturn nounwind memory(inaccessiblemem: write)
declare void @llvm.trap() #3

declare i64 @__ockl_printf_begin(i64) local_unnamed_addr #4

declare i64 @__ockl_fprintf_stderr_begin() local_unnamed_addr #4

declare i64 @__ockl_printf_append_args(i64, i32, i64, i64, i64, i64, i64, i64, i64, i32) local_unnamed_addr #4

declare i64 @__ockl_printf_append_string_n(i64, ptr, i64, i32) local_unnamed_addr #4

; Function Attrs: mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare noundef align 4 ptr addrspace(4) @llvm.amdgcn.implicitarg.ptr() #0

attributes #0 = { mustprogress nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #1 = { "amdgpu-flat-work-group-size"="1,64" "amdgpu-waves-per-eu"="0, 0" "denormal-fp-math-f32"="ieee" "uniform-work-group-size"="true" }
attributes #2 = { convergent mustprogress nocallback nofree nounwind willreturn }
attributes #3 = { cold noreturn nounwind memory(inaccessiblemem: write) }
attributes #4 = { "uniform-work-group-size"="false" }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5}

!0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1, producer: "triton", isOptimized: true, runtimeVersion: 0, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "roots.py", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !{i32 1, !"amdhsa_code_object_version", i32 500}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 0}
!6 = !DISubprogram(name: "llvm.amdgcn.sqrt.f32", linkageName: "llvm.amdgcn.sqrt.f32", scope: !1, file: !1, line: 14, type: !7, scopeLine: 14, spFlags: DISPFlagOptimized)
!7 = !DISubroutineType(cc: DW_CC_normal, types: !8)
!8 = !{}
!9 = distinct !DISubprogram(name: "roots", linkageName: "roots", scope: !1, file: !1, line: 12, type: !7, scopeLine: 12, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!10 = !DILocation(line: 13, column: 26, scope: !9)
!11 = !DILocation(line: 13, column: 31, scope: !9)
!12 = !DILocation(line: 13, column: 49, scope: !9)
!13 = !DILocation(line: 13, column: 36, scope: !9)
!14 = !DILocation(line: 14, column: 53, scope: !9)
!15 = !DILocation(line: 14, column: 44, scope: !9)
!16 = !DILocation(line: 14, column: 62, scope: !9)
!17 = !DILocation(line: 14, column: 36, scope: !9)
!18 = !DILocation(line: 14, column: 28, scope: !9)
!19 = !DILocation(line: 15, column: 46, scope: !9)
!20 = !{!21, !21, i64 0}
!21 = !{!"int", !22, i64 0}
!22 = !{!"omnipotent char", !23, i64 0}
!23 = !{!"Simple C/C++ TBAA"}
!24 = !DILocation(line: 16, column: 29, scope: !9)
!25 = !DILocation(line: 16, column: 36, scope: !9)
!26 = !DILocation(line: 16, column: 4, scope: !9)
