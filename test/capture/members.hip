// HIP marks a constexpr member as it does a variable that the host may fill. Only the one that the
// host cannot name is a constant format.
//
// RUN: for level in 0 2; do %{hip-device} --offload-arch=gfx90a -O$level -Rpass=hcprintf %s -o %t.hsaco 2>&1 \
// RUN:   | FileCheck %s; done
// RUN: %{everywhere} --targets=gfx90a %s -- --arg i32:3 --seeds 1
#include "mini.h"

#ifdef HOST_REF
#define SYMBOL
#else
#define SYMBOL __attribute__((constant))
#endif

struct bits {
  static constexpr char text[] = "bits %#b %d\n";
};
SYMBOL char plain[] = "plain %d\n";
namespace symbols {
inline SYMBOL char shared[] = "shared %d\n";
[[gnu::used]] inline SYMBOL char marked[] = "marked %d\n";
} // namespace symbols
inline SYMBOL char outside[] = "outside %d\n";

void *for_hipMemcpyToSymbol() { return symbols::shared; }

KERNEL void k(int n) {
  // CHECK: remark: print of 'bits %#b %d\n' sends
  printf(bits::text, n, n);
  // CHECK-COUNT-4: remark: print with a format that the device reads at run time
  printf(plain, n);
  printf(symbols::shared, n);
  printf(symbols::marked, n);
  printf(outside, n);
}
