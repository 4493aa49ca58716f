; Kernels of both wave sizes in one module. A shared function must be compiled as its caller is.
;
; RUN: %{opt} -passes='hcprintf<inline=never>' -S %s -o %t.ll
; RUN: FileCheck %s < %t.ll
; RUN: llc -mcpu=gfx1100 -filetype=obj %t.ll -o %t.o && %{link} %t.o -o %t.hsaco
; RUN: for k in narrow narrow_too wide; do \
; RUN:   hcprintf run %t.hsaco --kernel $k --block 100 | sort -n | diff - <(seq 0 99); done
;
; One packet a wave.
; RUN: hcprintf run %t.hsaco --kernel narrow --block 100 --stats 2>&1 | grep -x 'round trips: 4'
; RUN: hcprintf run %t.hsaco --kernel wide --block 100 --stats 2>&1 | grep -x 'round trips: 2'
target triple = "amdgcn-amd-amdhsa"

@format = private constant [4 x i8] c"%d\0A\00"

declare i32 @printf(ptr, ...)

; CHECK-LABEL: @narrow(
; CHECK: call {{.*}} [[NARROW:@hcprintf\.[a-z_0-9.]+]](
define amdgpu_kernel void @narrow() #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  call i32 (ptr, ...) @printf(ptr @format, i32 %id)
  ret void
}

; CHECK-LABEL: @wide(
; CHECK: call {{.*}} [[WIDE:@hcprintf\.[a-z_0-9.]+]](
define amdgpu_kernel void @wide() #1 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  call i32 (ptr, ...) @printf(ptr @format, i32 %id)
  ret void
}

; CHECK-LABEL: @narrow_too(
; CHECK: call {{.*}} [[NARROW]](
define amdgpu_kernel void @narrow_too() #0 {
  %id = call i32 @llvm.amdgcn.workitem.id.x()
  call i32 (ptr, ...) @printf(ptr @format, i32 %id)
  ret void
}

; CHECK-DAG: define internal {{.*}} [[NARROW]]({{.*}} [[NARROW_ATTRIBUTES:#[0-9]+]]
; CHECK-DAG: define internal {{.*}} [[WIDE]]({{.*}} [[WIDE_ATTRIBUTES:#[0-9]+]]
; CHECK-DAG: attributes [[NARROW_ATTRIBUTES]] = { convergent {{.*}}"target-cpu"="gfx1100" "target-features"="+wavefrontsize32"
; CHECK-DAG: attributes [[WIDE_ATTRIBUTES]] = { convergent {{.*}}"target-cpu"="gfx1100" "target-features"="+wavefrontsize64"
attributes #0 = { "target-cpu"="gfx1100" "target-features"="+wavefrontsize32" }
attributes #1 = { "target-cpu"="gfx1100" "target-features"="+wavefrontsize64" }
