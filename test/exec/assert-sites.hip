// Each assert is its own site, with its own count, also where a helper prints for all of them.
//
// DEFINE: %{each} = %{everywhere} --targets=gfx90a %s
// DEFINE: %{helper} = -- --kernel helper --arg i32:3 --seeds 1 --check HELPER,DIES
// RUN: %{each} --options= --options=strip=prints %{helper}
// HELPER: err: check failed: n % step is not zero
//
// These end only their own wave, so that both counts can be seen.
// RUN: %{each} --options=limit=1 -- --kernel twice --grid 2 --block 6 --seeds 1 --check TWICE
// TWICE-DAG: err: first failed
// TWICE-DAG: err: second failed
// TWICE-DAG: err: hcprintf: limit=1 reached; dropping the rest from the assert in twice
// TWICE-DAG: err: hcprintf: limit=1 reached; dropping the rest from the assert in twice
// TWICE:     exit: 0
//
// UBSan puts traps into the loop that measures the handler's strings. test/hip/limit.hip has -O0.
// RUN: %{each} --levels=2 --options=limit=1 '--flags=-Xclang -fsanitize=pointer-overflow -Xclang -fsanitize-trap=pointer-overflow' \
// RUN:   -- --kernel asserts --block 6 --seeds 1 --check ONCE,DIES
// ONCE:      err: demo.hip(7) in asserts: check [LANE < 3] is false
// ONCE-NEXT: err: hcprintf: limit=1 reached; {{.*}}
// DIES-NEXT: err: hcprintf: error: trap: {{.*}}
// DIES-NEXT: exit: 1
#include "check.h"

// As in PyTorch, the length leaves out the NUL.
static DEV __attribute__((noinline, cold)) void complain(const char *text, u64 size) {
  __ockl_fprintf_append_string_n(__ockl_fprintf_stderr_begin(), text, size, 1);
}

#define REQUIRE(ok, text, ending)                                                                  \
  if (!(ok)) {                                                                                     \
    complain(text, sizeof text - 1);                                                               \
    __builtin_amdgcn_s_barrier();                                                                  \
    asm volatile(ending);                                                                          \
  }

KERNEL void helper(int n) {
  REQUIRE(n > 0, "check failed: n is not positive\n", "s_trap 2");
  REQUIRE(n % 2 == 0, "check failed: n % step is not zero\n", "s_trap 2");
}

KERNEL void twice() {
  REQUIRE(BLOCK != 0, "first failed\n", "s_endpgm");
  REQUIRE(BLOCK != 1, "second failed\n", "s_endpgm");
}

KERNEL void asserts() {
  CHECK(LANE < 9);
  CHECK(LANE < 3);
}
