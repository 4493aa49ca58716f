// strip leaves the code that the source would have without its prints, and keeps the side effects
// of their arguments.
//
// DEFINE: %{code} = %{hip-device} --offload-arch=gfx90a -O2 -fuse-cuid=none %s -o %t.hsaco
// DEFINE: %{listing} = llvm-objdump -d --no-leading-addr --disassemble-symbols=k %t.hsaco | sed 's,//.*,,'
//
// RUN: %{code} -DNO_PRINTS && %{listing} > %t.without
// RUN: HCPRINTF_OPTIONS=strip=all %{code} && %{listing} | diff %t.without -
// RUN: %{buffers} %t.hsaco | grep -x 'k: none'
// RUN: llvm-strings %t.hsaco | not grep 'next is'
//
// RUN: %{code} -DNO_PRINTS -DNO_ASSERT && %{listing} > %t.without
// RUN: HCPRINTF_OPTIONS=strip=prints %{code} -DNO_ASSERT && %{listing} | diff %t.without -
// RUN: %{code} -DNO_ASSERT && %{listing} > %t.with && not diff -q %t.without %t.with
//
// At -O0 nothing of the runtime is left either, and the increment is.
// RUN: HCPRINTF_OPTIONS=strip=all %{hip-ir} -O0 -fpass-plugin=%{plugin} %s > %t.ll
// RUN: not grep -e '@hcprintf' -e '@__ockl_' -e 'call.*@__assert_fail' %t.ll
// RUN: cat %t.ll | %{execute} --arg buf:8 --arg i32:3 --arg str:text --dump 0:i32 > %t.out
// RUN: FileCheck %s < %t.out && not grep 'next is' %t.out
// RUN: %{buffers} %t.hsaco | grep -x 'k: none'
// CHECK: 3 6
//
// strip=prints keeps the assert's message, and so the buffer.
// RUN: HCPRINTF_OPTIONS=strip=prints %{code} && %{buffers} %t.hsaco | grep -x 'k: 104'
// RUN: hcprintf run %t.hsaco --arg buf:8 --arg i32:3 --arg str: | count 0
// RUN: not hcprintf run %t.hsaco --arg buf:8 --arg i32:0 --arg str: 2>&1 | grep -F '[n > 0] is false'
#include "check.h"

KERNEL void k(int *out, int n, const char *text) {
#if defined(NO_ASSERT)
#elif defined(NO_PRINTS)
  if (!(n > 0))
    __builtin_trap();
#else
  CHECK(n > 0);
#endif
  for (int i = 0; i < n; ++i) {
#ifdef NO_PRINTS
    out[0]++;
#else
    printf("next is %d, %-9s %f\n", out[0]++, text, i * 0.5);
#endif
    out[1] += out[0];
  }
}
