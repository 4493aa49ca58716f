// Fences, with the waits that some back ends leave out of them.
#ifndef HCPRINTF_DEVICE_ORDER_H
#define HCPRINTF_DEVICE_ORDER_H

#include "device/settings.h"
#include "device/transport/state.h"

// On gfx1250, LLVM 22 waits neither for earlier stores before it writes the cache back, nor for an
// invalidation to end (llvm-project#175865). This fence is those waits. test/ir/gfx1250.test
// shows the fault.
static inline void await_accesses(void) {
  if (hc_setting_is_gfx125() | hc_setting_is_any_gpu())
    __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "workgroup");
}

// Makes the relaxed atomic after it a release to the host. On gfx90a and its successors a release
// writes the L2 cache back, and LLVM 18 to 22 drop the wait for that unless some other access
// happens to be under way (llvm-project#178316). Only gfx9 to gfx11 have the instruction that
// waits, but every GPU waits for a volatile store. test/ir/write-back.test shows the fault.
static inline void release_to_host(void) {
  await_accesses();
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "");
  if (hc_setting_is_gfx9())
    __builtin_amdgcn_s_waitcnt(0);
  if (hc_setting_is_any_gpu())
    *(volatile GLOBAL uint32_t *)at(spare_payload(), 0) = 0;
}

#endif
