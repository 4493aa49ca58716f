// A kernel in plain C, which needs no ROCm headers.
int printf(const char *, ...);

__attribute__((amdgpu_kernel, visibility("protected"))) void steps(const char *label, float step) {
  unsigned thread = __builtin_amdgcn_workitem_id_x();
  printf("thread %u: %-6s %.2f\n", thread, label, step * (float)thread);
}
