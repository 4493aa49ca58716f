; What control=launch and the selectors make of a print.
;
; DEFINE: %{with} = %{opt} -S %s -passes
; The host writes the table, so it is no constant, and the loader must see its name. The test of a
; sleeping print stands in front of the blocks that only compute its argument, and behind a store.
; RUN: %{with}='hcprintf<control=launch>' | FileCheck %s --check-prefix=LAUNCH
; LAUNCH:       @hcprintf.table.{{[0-9a-f]+}} = weak protected addrspace(4) externally_initialized global {{.*}} c"HCPT\01\00\00\00
; LAUNCH-LABEL: define {{.*}} @sum(
; LAUNCH:       store i32 %n, ptr addrspace(1) %out
; LAUNCH:       %printf.flag = load volatile i32, ptr addrspace(4)
; LAUNCH:       br i1 {{.*}}, label %printf.awake, label %printf.end
; LAUNCH:       sdiv i32 1000, %n
; LAUNCH:       call {{.*}} @hcprintf.gate(
; LAUNCH:       call {{.*}} @hcprintf.begin_at_site(
;
; With control=fixed there is no table, and a print that is not chosen leaves nothing.
; RUN: %{with}='hcprintf<function=sum>' | FileCheck %s --check-prefix=SUM --implicit-check-not=hcprintf.table
; RUN: %{with}='hcprintf<kernel=s?m;whole-program=on>' | FileCheck %s --check-prefix=SUM
; RUN: %{with}='hcprintf<format=sum*>' | FileCheck %s --check-prefix=SUM
; SUM:       @hcprintf.formats = {{.*}} c"sum %d\0A{{(\\00)+}}"
; SUM-LABEL: define {{.*}} @helper(
; SUM-NEXT:  ret void
;
; What a selector cannot know is said.
; RUN: %{with}='hcprintf<kernel=sum>' 2>&1 | FileCheck %s --check-prefix=OPEN
; OPEN: warning: {{.*}} in function helper: hcprintf: kernel= leaves the prints of this function awake
; RUN: %{with}='hcprintf<file=*.hip>' 2>&1 | FileCheck %s --check-prefix=LINES
; LINES: warning: {{.*}}-gline-tables-only
;
; A filter's branch stands between barriers, so that LLVM cannot copy the kernel's code into its sides.
; RUN: %{with}='hcprintf<index=3>' | FileCheck %s --check-prefix=FILTER
; FILTER-LABEL: define {{.*}} @helper(
; FILTER:       call void @llvm.amdgcn.wave.barrier()
; FILTER-NEXT:  br i1 {{.*}}, label %printf.line, label %printf.end
; FILTER:       {{^}}printf.end:
; FILTER-NEXT:  call void asm sideeffect "", ""()
; FILTER-NEXT:  call void @llvm.amdgcn.wave.barrier()
target triple = "amdgcn-amd-amdhsa"

@total = private constant [8 x i8] c"sum %d\0A\00"
@other = private constant [7 x i8] c"other\0A\00"

declare i32 @printf(ptr, ...)

define amdgpu_kernel void @sum(ptr addrspace(1) %out, i32 %n) {
entry:
  store i32 %n, ptr addrspace(1) %out
  %is_zero = icmp eq i32 %n, 0
  br i1 %is_zero, label %print, label %divide
divide:
  %quotient = sdiv i32 1000, %n
  br label %print
print:
  %value = phi i32 [ 0, %entry ], [ %quotient, %divide ]
  call i32 (ptr, ...) @printf(ptr @total, i32 %value)
  ret void
}

define void @helper() {
  call i32 (ptr, ...) @printf(ptr @other)
  ret void
}
