; What prefix, only and traps add to the IR, and that they add nothing when they are off.
;
; DEFINE: %{with} = %{opt} -S %s -passes
; RUN: %{with}='hcprintf<inline=never>' -o %t.default
; RUN: %{with}='hcprintf<inline=never;prefix=none;only=all;traps=keep;strip=none;protocol=auto>' \
; RUN:   | diff %t.default -
; RUN: not grep -E 'workitem\.id|workgroup\.id|counter|steps\.c:|trap in' %t.default
;
; RUN: %{with}='hcprintf<prefix=location>' | FileCheck %s --check-prefix=LOCATION \
; RUN:   --implicit-check-not=workitem.id
; LOCATION: [100%%/steps.c:4] n=%d\0A
;
; The parts come in one order, however they are listed.
; RUN: %{with}='hcprintf<prefix=clock,thread,location>' | FileCheck %s --check-prefix=PREFIX
; PREFIX: [100%%/steps.c:4 block %u,%u,%u thread %u,%u,%u clock %{{.}}u] n=%d\0A
; PREFIX-DAG: call {{.*}}i32 @llvm.amdgcn.workgroup.id.z()
; PREFIX-DAG: call {{.*}}i32 @llvm.amdgcn.workitem.id.z()
; PREFIX-DAG: call i64 @llvm.{{readsteadycounter|amdgcn.s.memrealtime}}()
;
; RUN: %{with}='hcprintf<only=block;inline=never>' \
; RUN:   | FileCheck %s --check-prefixes=FILTER,IDS --implicit-check-not=workgroup.id
; RUN: %{with}='hcprintf<only=grid;inline=never>' | FileCheck %s --check-prefixes=FILTER,IDS,GRID
; RUN: %{with}='hcprintf<only=wave;inline=never>' \
; RUN:   | FileCheck %s --check-prefix=FILTER --implicit-check-not=workitem.id
; FILTER-LABEL: define amdgpu_kernel void @k(
; IDS-DAG:      call {{.*}}i32 @llvm.amdgcn.workitem.id.x()
; IDS-DAG:      call {{.*}}i32 @llvm.amdgcn.workitem.id.y()
; IDS-DAG:      call {{.*}}i32 @llvm.amdgcn.workitem.id.z()
; GRID-DAG:     call {{.*}}i32 @llvm.amdgcn.workgroup.id.x()
; GRID-DAG:     call {{.*}}i32 @llvm.amdgcn.workgroup.id.y()
; GRID-DAG:     call {{.*}}i32 @llvm.amdgcn.workgroup.id.z()
; FILTER:       br i1
; FILTER:       call {{.*}} @hcprintf.
;
; Each trap stays, after its report; a kernel that only traps now needs the buffer.
; RUN: %{with}='hcprintf<traps=report;inline=never>' -o %t.ll
; RUN: FileCheck %s --check-prefix=TRAPS < %t.ll
; RUN: cat %t.ll | %{notes} | grep -x 'traps: 88'
; RUN: cat %t.default | %{notes} | grep -x 'traps: none'
; TRAPS:       @hcprintf.formats = {{.*}}100%%/steps.c:8: trap in traps
; TRAPS-SAME:  100%%/steps.c:9: ubsantrap 18 (index out of bounds) in traps
; TRAPS-LABEL: define amdgpu_kernel void @traps(
; TRAPS:       call {{.*}} @hcprintf.
; TRAPS:       call void @llvm.trap()
; TRAPS:       call {{.*}} @hcprintf.
; TRAPS:       call void @llvm.ubsantrap(i8 18)
; TRAPS:       call void @llvm.debugtrap()
; TRAPS-NOT:   @hcprintf.
; TRAPS:       ret void
target triple = "amdgcn-amd-amdhsa"

@format = private constant [6 x i8] c"n=%d\0A\00"

declare i32 @printf(ptr, ...)

define amdgpu_kernel void @k(i32 %n) !dbg !4 {
  call i32 (ptr, ...) @printf(ptr @format, i32 %n), !dbg !DILocation(line: 4, scope: !4)
  ret void
}

define amdgpu_kernel void @traps(i32 %n) !dbg !5 {
  switch i32 %n, label %other [ i32 0, label %bare
                                i32 1, label %check ]
bare:
  call void @llvm.trap(), !dbg !DILocation(line: 8, scope: !5)
  unreachable
check:
  call void @llvm.ubsantrap(i8 18), !dbg !DILocation(line: 9, scope: !5)
  unreachable
other:
  call void @llvm.debugtrap()
  ret void
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: LineTablesOnly)
!1 = !DIFile(filename: "100%/steps.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{})
!4 = distinct !DISubprogram(name: "k", file: !1, line: 3, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "traps", file: !1, line: 7, type: !3, spFlags: DISPFlagDefinition, unit: !0)
