// Freestanding C with a logging wrapper: the arguments are known only inside a va_list.
//
// REQUIRES: llvm19+
// RUN: %{everywhere} --targets=gfx90a,gfx1100 %s -- --arg i32:-3 --arg f32:1.5 --arg str:text \
// RUN:   --seeds 1
// RUN: clang --target=amdgcn-amd-amdhsa -mcpu=gfx90a -O2 -nogpulib -fpass-plugin=%{plugin} \
// RUN:   -I%{root}/test/Inputs -Wl,--no-undefined %s -o %t.hsaco
// RUN: hcprintf run %t.hsaco --arg i32:-3 --arg f32:1.5 --arg str:text | %{check-all}
// CHECK:      i=-3 f=1.500000 s=text
// CHECK-NEXT: text
#include "mini.h"

#include <stdarg.h>

#ifndef HOST_REF
int vprintf(const char *, va_list);
int puts(const char *);
#endif

static int say(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int count = vprintf(format, arguments);
  va_end(arguments);
  return count;
}

KERNEL void k(int i, float f, const char *s) {
  say("i=%d f=%f s=%s\n", i, f, s);
  puts(s);
}
