// Kernels for the tests of the released command.
int printf(const char *, ...);
#define KERNEL __attribute__((amdgpu_kernel, visibility("protected"))) void

typedef float float2 __attribute__((ext_vector_type(2)));

KERNEL integers(signed char a, short b, int c, long d, unsigned char e, unsigned short f,
                unsigned g, unsigned long h) {
  printf("%d %d %d %ld %d %d %u %lu\n", a, b, c, d, e, f, g, h);
}

KERNEL others(unsigned short half, unsigned short brain, float2 pair, double wide, unsigned raw,
              const char *text, int *buffer) {
  buffer[1] = printf("%x %x %g %g %g %x %s\n", half, brain, pair.x, pair.y, wide, raw, text);
}

KERNEL places(void) {
  printf("%u,%u,%u %u,%u,%u\n", __builtin_amdgcn_workgroup_id_x(),
         __builtin_amdgcn_workgroup_id_y(), __builtin_amdgcn_workgroup_id_z(),
         __builtin_amdgcn_workitem_id_x(), __builtin_amdgcn_workitem_id_y(),
         __builtin_amdgcn_workitem_id_z());
}

KERNEL traps(void) { __builtin_trap(); }
