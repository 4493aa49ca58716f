// host=own in Python. hcprintf_on_text hands it the text, as in docs/examples/notebook.py, until that
// is undone.
// REQUIRES: simulated
// RUN: env HCPRINTF_OPTIONS=host=own clang --target=amdgcn-amd-amdhsa -mcpu=gfx90a -O2 -fno-builtin \
// RUN:   %{ours} -I%{root}/test/Inputs %s -o %t.hsaco
// RUN: export PYTHONPATH=%{root}/docs/examples PYTHONDONTWRITEBYTECODE=1
// DEFINE: %{python} = python3 %S/Inputs/on-text.py %{build}/lib/libhcprintf-host.so.0 \
// DEFINE:   %{rocm6}/lib/libamdhip64.so %t.hsaco
// RUN: %{bare-exec} -- hcprintf with -- %{python} 2>&1 | %{check-all}
// RUN: %{bare-exec} -- %{python} 2>&1 | %{check-all}
//
// The listener starts with the first such code object, and stops when HSA's last user leaves.
// RUN: %{bare-exec} -- hcprintf with -- python3 %S/Inputs/restart.py %t.hsaco
//
// CHECK:      'lane 0 \u20ac\nlane 1 \u20ac\n' '%s\n'
// CHECK-NEXT: lane 0 €
// CHECK-NEXT: lane 1 €
// CHECK-NEXT: %s
// CHECK-NEXT: '' ''
#include "mini.h"

extern struct file *stderr;
int fprintf(struct file *, const char *, ...);

KERNEL void kernel(void) {
  printf("lane %u €\n", LANE);
  if (LANE == 1)
    fprintf(stderr, "%%s\n");
}
