// A filter's branch ends just where the kernel's own does. Each must still bring its lanes back, or
// the back end could reload spilled registers between the two, for too few lanes.
//
// RUN: HCPRINTF_OPTIONS=thread=0-7 %{hip-device} --offload-arch=gfx90a -O2 -S -emit-llvm %s -o %t.ll
// RUN: returns() { llc -mcpu=gfx90a | sed -n '/^nested:/,/s_endpgm/p' | grep -c 's_or_b64 exec, exec'; }
// RUN: test $(returns < %t.ll) = 2
//
// Without the empty assembly it merges them.
// RUN: %if llvm22 %{ test $(grep -v 'call void asm sideeffect "", ""' %t.ll | returns) = 1 %}
#include "mini.h"

KERNEL void nested(volatile int *out) {
  if (LANE & 1)
    printf("odd\n");
  out[LANE] = 1;
}
