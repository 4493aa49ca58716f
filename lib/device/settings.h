// What differs between modules. The pass replaces each call with a constant as it links.
#ifndef HCPRINTF_DEVICE_SETTINGS_H
#define HCPRINTF_DEVICE_SETTINGS_H

#include "device/wave.h"

#include <hcprintf/abi.h>

__attribute__((const)) uint32_t hc_setting_code_object(void);   // 4, 5 or 6.
__attribute__((const)) uint32_t hc_setting_protocol(void);      // An hc_protocol.
__attribute__((const)) uint32_t hc_setting_own_host(void);      // The option host=own.
__attribute__((const)) uint32_t hc_setting_event_id_mask(void); // The bits that s_sendmsg takes.
__attribute__((const)) uint32_t hc_setting_may_be_gfx9(void);

// Makes the relaxed atomic after it a release to the host. On gfx90a and its successors a release
// writes the L2 cache back, and LLVM 18 to 22 drop the wait for that unless some other access
// happens to be under way (llvm-project#178316). So the wait is written out. test/ir/write-back.test
// shows it.
static inline void release_to_host(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "");
  if (hc_setting_may_be_gfx9())
    __builtin_amdgcn_s_waitcnt(0);
}

static inline const CONSTANT void *implicit_argument(uint32_t offset) {
  return (const CONSTANT char *)__builtin_amdgcn_implicitarg_ptr() + offset;
}

// Code object v4 has one hidden argument for either buffer.
static inline const CONSTANT void *implicit_buffer_at(uint32_t offset_since_v5) {
  return implicit_argument(hc_setting_code_object() < 5 ? HC_IMPLICIT_V4_BUFFER : offset_since_v5);
}

static inline uint64_t implicit_buffer(uint32_t offset_since_v5) {
  return *(const CONSTANT uint64_t *)implicit_buffer_at(offset_since_v5);
}

#endif
