; Triton's asserts have no NUL. Each prints whole, as an assert, whatever its length, and a % in it
; is text.
;
; RUN: %{plain} --options='prefix=thread;strip=prints;traps=report' %s \
; RUN:   -- --kernel plain --check PLAIN,TRAP --seeds 1 -- --kernel eight --check EIGHT,TRAP --seeds 1 \
; RUN:   -- --kernel percent --check PERCENT,TRAP --seeds 1
; PLAIN:     err: [block 0,0,0 thread 0,0,0] failed: row inside
; EIGHT:     err: [block 0,0,0 thread 0,0,0] failed: column in range
; PERCENT:   err: [block 0,0,0 thread 0,0,0] failed: n % size is nought
; TRAP-NEXT: err: hcprintf: error: trap: {{.*}}
; TRAP-NEXT: exit: 1
target triple = "amdgcn-amd-amdhsa"
@a = internal constant [19 x i8] c"failed: row inside\0A"
@b = internal constant [24 x i8] c"failed: column in range\0A"
@c = internal constant [27 x i8] c"failed: n % size is nought\0A"
declare i64 @__ockl_fprintf_stderr_begin()
declare i64 @__ockl_printf_append_string_n(i64, ptr, i64, i32)
define amdgpu_kernel void @plain() {
  %h = call i64 @__ockl_fprintf_stderr_begin()
  %r = call i64 @__ockl_printf_append_string_n(i64 %h, ptr @a, i64 19, i32 1)
  call void @llvm.amdgcn.s.barrier()
  call void @llvm.trap()
  unreachable
}
define amdgpu_kernel void @eight() {
  %h = call i64 @__ockl_fprintf_stderr_begin()
  %r = call i64 @__ockl_printf_append_string_n(i64 %h, ptr @b, i64 24, i32 1)
  call void @llvm.amdgcn.s.barrier()
  call void @llvm.trap()
  unreachable
}
define amdgpu_kernel void @percent() {
  %h = call i64 @__ockl_fprintf_stderr_begin()
  %r = call i64 @__ockl_printf_append_string_n(i64 %h, ptr @c, i64 27, i32 1)
  call void @llvm.amdgcn.s.barrier()
  call void @llvm.trap()
  unreachable
}
