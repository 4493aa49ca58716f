// With AMD's libraries linked, their __ockl_* functions are definitions. The prints are taken over,
// and the rest is left alone.
//
// REQUIRES: device-libs
// DEFINE: %{linked} = %{hip-plain} --rocm-device-lib-path=%{device-libs} %s
// DEFINE: %{launch} = hcprintf run %t.hsaco --arg i32:9 --protocol phase --stats 2>&1 | FileCheck %s
//
// AMD's code does not speak the phase protocol, and takes five round trips.
// RUN: %{linked} -O0 -fpass-plugin=%{plugin} -o %t.hsaco && %{launch}
// RUN: %{linked} -O2 -fpass-plugin=%{plugin} -o %t.hsaco && %{launch}
// CHECK: n=9 bits=2 size=1
// CHECK: round trips: 1{{$}}
//
// RUN: %{linked} -O0 -S -emit-llvm -o %t.ll
// RUN: grep 'define internal.*@__ockl_printf_begin' %t.ll
// RUN: %{run-pass} %t.ll | %{execute} --arg i32:9 --protocol phase --stats 2>&1 | FileCheck %s
// RUN: %{run-pass} %t.ll -S | FileCheck %s --check-prefix=IR --implicit-check-not=@__ockl_printf_
// IR: define internal {{.*}} @__ockl_get_local_size(
#include "mini.h"

EXTERN_C DEV unsigned __ockl_popcount_u32(unsigned);
EXTERN_C DEV u64 __ockl_get_local_size(unsigned);

KERNEL void k(int n) {
  printf("n=%d bits=%u size=%lu\n", n, __ockl_popcount_u32(n), __ockl_get_local_size(0));
}
