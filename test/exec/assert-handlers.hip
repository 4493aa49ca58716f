// Each assert handler prints, where it is undefined or is HIP's bare trap. The user's own wins.
//
// DEFINE: %{each} = %{everywhere} --targets=gfx90a --frontends=plain %s
// DEFINE: %{launch} = --block 4 --seeds 1 --check
// RUN: %{each} --flags=-DUNDEFINED '--flags=-DBARE -fshort-wchar' \
// RUN:   -- --kernel cuda %{launch} CUDA,DIES -- --kernel windows %{launch} WINDOWS,DIES
// RUN: %{each} --deal --flags=-DOWN -- --kernel cuda %{launch} OWN -- --kernel windows %{launch} OWN
// RUN: %{each} --deal --flags=-DBARE --options=strip=all -- --kernel cuda %{launch} DIES --stat pops=0 \
// RUN:   -- --kernel windows %{launch} DIES --stat pops=0
// CUDA:      err: app.hip:7: cuda: Assertion `LANE % 4 < 3' failed.
// WINDOWS:   err: 𝄞é.hip:8: Assertion `LANE % 4 < 3' failed.
// DIES:      err: hcprintf: error: trap: {{.*}}
// DIES-NEXT: exit: 1
// OWN:       out: mine
// OWN-NEXT:  exit: 0
#include "mini.h"

#if defined(UNDEFINED)
#define HANDLER(...) EXTERN_C DEV void __VA_ARGS__;
#elif defined(BARE)
#define HANDLER(...)                                                                               \
  EXTERN_C DEV __attribute__((noinline, weak)) void __VA_ARGS__ { __builtin_trap(); }
#else
#define HANDLER(...)                                                                               \
  EXTERN_C DEV __attribute__((noinline, weak)) void __VA_ARGS__ { printf("mine\n"); }
#endif

HANDLER(__assertfail(const char *, const char *, unsigned, const char *, u64))
HANDLER(_wassert(const wchar_t *, const wchar_t *, unsigned))

KERNEL void cuda() {
  if (LANE == 3)
    __assertfail("LANE % 4 < 3", "app.hip", 7, __func__, 1);
}

KERNEL void windows() {
  if (LANE == 3)
    _wassert(L"LANE % 4 < 3", L"𝄞é.hip", 8);
}
