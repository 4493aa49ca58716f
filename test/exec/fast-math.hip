// A print that never fires changes no result. With fast math LLVM 18 and 19 round a double to a half
// by way of a float, but only while the kernel has its attributes. This number shows which.
//
// RUN: stored() { %{hip-device} --offload-arch=gfx90a -O2 -ffast-math "$@" %s -o %t.hsaco \
// RUN:   && hcprintf run %t.hsaco --arg buf:4 --arg f64:1.000488281251 --arg i32:3 --dump 0:f32 2>&1; }
// RUN: stored > %t.plain && grep 'arg 0: 1' %t.plain
// RUN: for options in inline=always 'only=wave;limit=1'; do \
// RUN:   HCPRINTF_OPTIONS=$options stored -DPRINTS | diff %t.plain -; done
#include "check.h"

extern "C" DEV __attribute__((const)) u64 __ockl_get_local_id(unsigned);

KERNEL void k(float *out, double d, int n) {
#ifdef PRINTS
  unsigned lane = __ockl_get_local_id(0);
  if (n < 0)
    printf("bad %d\n", n);
  CHECK(n);
#else
  unsigned lane = LANE;
#endif
  out[lane] = (_Float16)(d + lane);
}
