; What becomes of the assert handlers, of fflush, and of a trap under a filter.
;
; RUN: %{run-pass} -S %s | FileCheck %s --implicit-check-not='call void @_' \
; RUN:   --implicit-check-not=@fflush --implicit-check-not='trap in'
; CHECK:       @hcprintf.formats = {{.*}}n:7: n: Assertion `n' failed.\0A{{.*}}w:8: Assertion `w' failed.\0A
; CHECK-LABEL: define {{.*}} @flushes(
; CHECK-NEXT:  ret i32 0
;
; Only a kernel that can print anyway says which of its threads traps.
; RUN: %{opt} -passes='hcprintf<thread=0>' -S %s | FileCheck %s --check-prefix=FILTER
; FILTER:       @hcprintf.formats = {{.*}}trap in prints, block %u,%u,%u thread %u,%u,%u\0A
; FILTER-LABEL: define {{.*}} @only_traps(
; FILTER-NEXT:  call void @llvm.trap()
target triple = "amdgcn-amd-amdhsa"

@narrow = private constant [2 x i8] c"n\00"
@wide = private constant [2 x i16] [i16 119, i16 0]

declare void @__assertfail(ptr, ptr, i32, ptr, i64)
declare i32 @fflush(ptr)
declare i32 @puts(ptr)
declare void @llvm.trap()

define weak void @_wassert(ptr %condition, ptr %file, i32 %line) {
  call void @llvm.trap()
  ret void
}

define amdgpu_kernel void @cuda() {
  call void @__assertfail(ptr @narrow, ptr @narrow, i32 7, ptr @narrow, i64 1)
  ret void
}

define amdgpu_kernel void @windows() {
  call void @_wassert(ptr @wide, ptr @wide, i32 8)
  ret void
}

define i32 @flushes() {
  %result = call i32 @fflush(ptr null)
  ret i32 %result
}

define amdgpu_kernel void @prints() {
  call i32 @puts(ptr @narrow)
  call void @llvm.trap()
  ret void
}

define amdgpu_kernel void @only_traps() {
  call void @llvm.trap()
  ret void
}
