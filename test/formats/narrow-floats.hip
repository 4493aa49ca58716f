// Clang does not promote half and bfloat, and without the plugin it crashes on them in HIP.
// RUN: %{both} %s -- --arg i32:3 --seeds 2
#include "Inputs/expect.h"

KERNEL void narrow_floats(int n) {
  SAYS("1.500000", "%f", (_Float16)(n * 0.5f));
  SAYS("1.500000", "%f", (__bf16)(n * 0.5f));
  SAYS("0.25 -8 3", "%g %g %d", (_Float16)0.25, (__bf16)-8.0f, n);
  // The nearest to a third that 11 bits hold, and to a seventh that 8 do. Both round down, which is
  // all that LLVM 18 can do for bfloat.
  SAYS("0x1.554p-2 0x1.24p-3", "%a %a", (_Float16)(1.0f / n), (__bf16)(1.0f / (n + 4)));
#if __clang_major__ > 18
  SAYS("0x1.56p-2", "%a", (__bf16)(1.0f / n)); // A third rounds up.
#endif
  SAYS("inf 0x1.8p-23", "%f %a", (_Float16)(n * 1e5f), (_Float16)(n * 0x1p-24f));
  SAYS("1.5 text 0.75", hide("%g %s %g"), (_Float16)(n * 0.5f), "text", (__bf16)(n * 0.25f));
}
