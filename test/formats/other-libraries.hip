// glibc's I, q, Z and C, and C23's wN and wfN. The last two are spelled out, as glibc 2.36 lacks them.
// RUN: %{both} --flags=-DCONSTANT --flags=-DAT_RUN_TIME --deal %s -- --arg i32:3 --seeds 1
// RUN: %{plain} --flags=-DCLANG_STDINT --deal %s -- --arg i32:3 --seeds 1
#include "Inputs/expect.h"

KERNEL void other_libraries(int n) {
  long large = (long)n << 40;
  SHOW("%Id [%-I5u] %qd %Zx [%3C] then %d", n, n, -large, large, 'a' + n, n + 1);
  SAYS("44 fffd -3 3298534883328 0b11 then 4", "%w8d %w16x %w32d %w64u %#w8b then %d", 100 * n, -n,
       -n, large, 256 + n, n + 1);
  SAYS("44 -3298534883328 30000000000 -3 then 4", "%wf8d %wf16d %wf32x %wf64d then %d", 100 * n,
       -large, large, (long)-n, n + 1);
#ifdef CLANG_STDINT // Its fast types are no wider than they must be. HIP uses glibc's header.
  SAYS("-3 4294967293 then 4", "%wf16d %wf32u then %d", (short)-n, (unsigned)-n, n + 1);
#endif
}
