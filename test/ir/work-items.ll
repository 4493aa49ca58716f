; The six __ockl_get_* functions, in a kernel whose attributes deny that it needs any of them.
;
; RUN: %{opt} -passes='hcprintf<code-object=5>' %s -o %t.5.bc
; RUN: %{opt} -passes='hcprintf<code-object=4>' %s -o %t.4.bc
; RUN: llvm-dis < %t.5.bc | not grep @__ockl_
;
; DEFINE: %{launch} = %{execute} --kernel show --grid 2,3,4 --block 5,6,7
; RUN: cat %t.5.bc | %{launch} | %{check-all}
; RUN: cat %t.4.bc | %{launch} | %{check-all}
; CHECK:      0: local 3 of 5, group 1 of 2, global 8 of 10
; CHECK-NEXT: 1: local 4 of 6, group 2 of 3, global 16 of 18
; CHECK-NEXT: 2: local 5 of 7, group 3 of 4, global 26 of 28
; OpenCL's rule for a dimension that does not exist.
; CHECK-NEXT: 3: local 0 of 1, group 0 of 1, global 0 of 1
;
; DEFINE: %{fields} = llvm-extract --func=fields | %{accesses} | %{check-all}
; RUN: cat %t.5.bc | %{fields} --check-prefix=V5
; RUN: cat %t.4.bc | %{fields} --check-prefix=V4
; V5-DAG: load i32 implicit+4
; V5-DAG: load i16 implicit+14
; V5-DAG: load i16 implicit+20
; V5-DAG: load i64 implicit+48
; V4-DAG: load i16 dispatch+6
; V4-DAG: load i32 dispatch+16
; V4-DAG: load i64 implicit+8
;
; Asking for an id is no reason to demand the buffer.
; RUN: cat %t.5.bc | %{notes} | FileCheck %s --check-prefix=BUFFER
; BUFFER: fields: none
;
; A definition in the module wins.
; RUN: sed 's/^declare \(i64 @__ockl_get_num_groups(i32)\)/define \1 { ret i64 99 }/' %s \
; RUN:   | %{run-pass} | %{launch} | FileCheck %s --check-prefix=OWN
; OWN: 0: local 3 of 5, group 1 of 99, global 8 of 10
target triple = "amdgcn-amd-amdhsa"

@format = constant [59 x i8] c"%d: local %ld of %ld, group %ld of %ld, global %ld of %ld\0A\00"

declare i32 @printf(ptr, ...)
declare i64 @__ockl_get_local_id(i32)
declare i64 @__ockl_get_local_size(i32)
declare i64 @__ockl_get_group_id(i32)
declare i64 @__ockl_get_num_groups(i32)
declare i64 @__ockl_get_global_id(i32)
declare i64 @__ockl_get_global_size(i32)

define internal void @dimension(i32 %d) noinline #0 {
  %a = call i64 @__ockl_get_local_id(i32 %d)
  %b = call i64 @__ockl_get_local_size(i32 %d)
  %c = call i64 @__ockl_get_group_id(i32 %d)
  %e = call i64 @__ockl_get_num_groups(i32 %d)
  %f = call i64 @__ockl_get_global_id(i32 %d)
  %g = call i64 @__ockl_get_global_size(i32 %d)
  call i32 (ptr, ...) @printf(ptr @format, i32 %d, i64 %a, i64 %b, i64 %c, i64 %e, i64 %f, i64 %g)
  ret void
}

define amdgpu_kernel void @show() #0 {
  %x = call i64 @__ockl_get_global_id(i32 0)
  %y = call i64 @__ockl_get_global_id(i32 1)
  %z = call i64 @__ockl_get_global_id(i32 2)
  %is_x = icmp eq i64 %x, 8
  %is_y = icmp eq i64 %y, 16
  %is_z = icmp eq i64 %z, 26
  %is_xy = and i1 %is_x, %is_y
  %is_chosen = and i1 %is_xy, %is_z
  br i1 %is_chosen, label %chosen, label %end
chosen:
  call void @dimension(i32 0)
  call void @dimension(i32 1)
  call void @dimension(i32 2)
  call void @dimension(i32 3)
  br label %end
end:
  ret void
}

define amdgpu_kernel void @fields(ptr addrspace(1) %out) {
  %id = call i64 @__ockl_get_global_id(i32 1)
  %size = call i64 @__ockl_get_global_size(i32 1)
  %both = xor i64 %id, %size
  store i64 %both, ptr addrspace(1) %out
  ret void
}

attributes #0 = { "amdgpu-no-dispatch-ptr" "amdgpu-no-implicitarg-ptr"
                  "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z"
                  "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" }
