// HIP's headers put the assert handler in every unit. A kernel that does not call it must launch
// without PCIe atomics, at -O0 too.
//
// RUN: %{hip-device} --offload-arch=gfx90a -O0 %s -o %t.hsaco && %{buffers} %t.hsaco | %{check-all}
// RUN: %{hip-device} --offload-arch=gfx1100 -O2 %s -o %t.hsaco && %{buffers} %t.hsaco | %{check-all}
// RUN: %{hip-device} --offload-arch=gfx90a -O0 -DNO_ASSERT %s -o %t.hsaco
// RUN: %{buffers} %t.hsaco | %{check-all} --check-prefix=ALONE
//
// A unit in which only the work-item functions are left to supply.
// RUN: %{hip-device} --offload-arch=gfx90a -O0 -DNO_ASSERT -DNO_HANDLER %s -o %t.hsaco
// RUN: %{buffers} %t.hsaco | %{check-all} --check-prefix=ALONE
#ifdef NO_HANDLER
#include "mini.h"
#else
#include "check.h"
#endif

EXTERN_C DEV u64 __ockl_get_local_id(unsigned);

// CHECK: quiet: none
// ALONE: quiet: none
KERNEL void quiet(int *out, int n) { out[__ockl_get_local_id(0)] = n; }

#ifndef NO_ASSERT
// CHECK: asserts: 88
KERNEL void asserts(int n) { CHECK(n > 0); }
#endif
