// Further GPUs under `exec`, and what it says where AMD's runtime does not know a GPU or its code.
// REQUIRES: simulated
// DEFINE: %{fails} = %{root}/test/cli/Inputs/exits-with.sh 1
// RUN: %{hip6-gfx1100} %{lean} %s -o %t --no-offload-arch=gfx1100 \
// RUN:   --offload-arch=gfx908,gfx1030,gfx1151
// RUN: hcprintf exec --gpu gfx908 -- %t 2>&1 | diff - <(echo '*** gfx908, waves of 64')
// RUN: hcprintf exec --gpu gfx1030 -- %t 2>&1 | diff - <(echo '*** gfx1030, waves of 32')
// RUN: hcprintf exec --gpu gfx1151 -- %t 2>&1 | diff - <(echo '*** gfx1151, waves of 32')
//
// RUN: %{fails} hcprintf exec --gpu gfx950 -- %t | grep 'error: .* runtime does not know gfx950'
// RUN: not hcprintf exec -- %t 2>&1 | grep 'warning: .* but none for gfx90a'
//
// Before LLVM 19 there are no generic targets.
// RUN: %if !llvm18 %{ %{hip6-gfx1100} %{lean} %s -o %t --no-offload-arch=gfx1100 \
// RUN:   --offload-arch=gfx11-generic -mcode-object-version=6 %}
// RUN: %if !llvm18 %{ ! hcprintf exec --gpu gfx1100 -- %t 2> %t.err && \
// RUN:   grep 'warning: .* holds only gfx11-generic code, which HIP 6.3 and older do not load' %t.err %}
#include "lean.h"

#ifndef __amdgcn_processor__
#define __amdgcn_processor__ "the host"
#endif

__global__ void show(const char *text, int wave_size) {
  printf("%.3s %s, waves of %d\n", text, __amdgcn_processor__, wave_size);
}

int main() {
  char *text;
  int wave_size;
  MUST(hipDeviceGetAttribute(&wave_size, hipDeviceAttributeWarpSize, 0));
  MUST(hipMalloc(&text, 3));
  MUST(hipMemset(text, '*', 3));
  show<<<1, 1>>>(text, wave_size);
  finish();
}
