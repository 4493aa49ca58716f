; Attributes that the pass copies. They are text because their encoding differs between versions.

; A print reads strings, and writes only the hostcall buffer, which the kernel's code cannot name.
; Saying so keeps the kernel's uniform loads scalar. It may wait for ever, so no willreturn.
define void @hc_attributes_of_prints() convergent nounwind memory(read, inaccessiblemem: readwrite) {
  ret void
}

; The inputs that a shared function does without, so that no caller sets up registers for them.
define void @hc_attributes_of_shared() noinline norecurse optsize
    "amdgpu-no-completion-action" "amdgpu-no-default-queue" "amdgpu-no-dispatch-id"
    "amdgpu-no-dispatch-ptr" "amdgpu-no-heap-ptr" "amdgpu-no-lds-kernel-id"
    "amdgpu-no-multigrid-sync-arg"
    "amdgpu-no-workgroup-id-x" "amdgpu-no-workgroup-id-y" "amdgpu-no-workgroup-id-z"
    "amdgpu-no-workitem-id-x" "amdgpu-no-workitem-id-y" "amdgpu-no-workitem-id-z" {
  ret void
}
