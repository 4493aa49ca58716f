// HIP marks a constexpr member as it does a variable that the host may fill. So no such variable is
// a constant format, and the device reads the text that it finds.
//
// RUN: for level in 0 2; do %{hip-device} --offload-arch=gfx90a -O$level -Rpass=hcprintf %s -o %t.hsaco 2>&1 \
// RUN:   | FileCheck %s; done
// RUN: %{everywhere} --targets=gfx90a %s -- --arg i32:3 --seeds 1
//
// This changes the variables as a host would before the launch.
// RUN: sed 's/shared %%d/filled %%x/' %t.hsaco | hcprintf run - --arg i32:31 | grep -x 'filled 1f'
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

KERNEL void k(int n) {
  // CHECK-COUNT-5: remark: print with a format that the device reads at run time
  printf(bits::text, n, n);
  printf(plain, n);
  printf(symbols::shared, n);
  printf(symbols::marked, n);
  printf(outside, n);
}
