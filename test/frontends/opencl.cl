// OpenCL C: formats in the constant address space, and vector conversions.
//
// DEFINE: %{cc} = clang --target=amdgcn-amd-amdhsa -nogpulib -fpass-plugin=%{plugin} -Werror %s -c \
// DEFINE:   -o %t.o
// DEFINE: %{launch} = %{link} %t.o -o %t.hsaco && hcprintf run %t.hsaco --kernel k --arg i32:-3 \
// DEFINE:   --arg f32:1.5 --arg str:text --arg u64:0x1230 --arg f32:1,2.5,-3,4 --arg i8:-1,2 \
// DEFINE:   --arg i32:5,-6,7,0
//
// RUN: %{cc} -mcpu=gfx90a -cl-std=CL1.2 -O0 && %{launch} | %{check-all}
// RUN: %{cc} -mcpu=gfx90a -cl-std=CL2.0 -O2 && %{launch} | %{check-all}
// RUN: %{cc} -mcpu=gfx1100 -cl-std=CL3.0 -O2 && %{launch} | %{check-all}
//
// CHECK:      i=-3 f=1.500000 lit=lit
// CHECK-NEXT: s=text g=0x1230
// CHECK-NEXT: v=1.00,2.50,-3.00,4.00 c=-1,2 t=5,-6,7
// CHECK-NEXT: plain
kernel void k(int i, float f, constant char *s, global char *g, float4 v, char2 c, int3 t) {
  printf("i=%d f=%f lit=%s\n", i, f, "lit");
  printf("s=%s g=%p\n", s, g);
  printf("v=%2.2v4hlf c=%v2hhd t=%v3hld\n", v, c, t);
  printf("plain\n");
}
