; What block, thread, limit, join and prefix=function add to the IR, and that off they add nothing.
;
; DEFINE: %{with} = %{opt} -S %s -passes
; RUN: %{with}=hcprintf -o %t.default
; RUN: %{with}='hcprintf<block=all;thread=all;limit=none;join=none>' | diff %t.default -
; RUN: not grep -E 'work(item|group)\.id|counter|hcprintf-' %t.default
;
; A coordinate that is left out is not read.
; RUN: %{with}='hcprintf<block=,5;thread=64-127;inline=never;join=lines>' \
; RUN:   | FileCheck %s --check-prefix=RANGES --implicit-check-not='call {{.*}}@llvm.amdgcn.work'
; RANGES: call {{.*}}i32 @llvm.amdgcn.workgroup.id.y()
; RANGES: [[X:%.*]] = call {{.*}}i32 @llvm.amdgcn.workitem.id.x()
; RANGES: [[FROM:%.*]] = sub i32 [[X]], 64
; RANGES: icmp {{ule|ugt}} i32 [[FROM]], 63
;
; Each print has a counter in device memory, which files that share the print share too.
; RUN: %{with}='hcprintf<limit=7>' | FileCheck %s --check-prefix=LIMIT
; LIMIT-COUNT-2: @hcprintf.counter.{{.*}} = linkonce_odr hidden addrspace(1) global [8 x i8] zeroinitializer, comdat
; LIMIT-NOT:     @hcprintf.counter.{{.*}} =
; LIMIT:         atomicrmw add {{.*}}@hcprintf.counter.{{.*}} syncscope("agent{{(-one-as)?}}") monotonic
;
; RUN: %{with}='hcprintf<join=lines;prefix=function>' | FileCheck %s --check-prefix=JOIN
; JOIN: [row] [%d]\0A
target triple = "amdgcn-amd-amdhsa"

@open = private constant [4 x i8] c"[%d\00"
@close = private constant [3 x i8] c"]\0A\00"

declare i32 @printf(ptr, ...)

define amdgpu_kernel void @_ZN4grid3rowIiEEvT_(i32 %n) {
  call i32 (ptr, ...) @printf(ptr @open, i32 %n)
  call i32 (ptr, ...) @printf(ptr @close)
  ret void
}
