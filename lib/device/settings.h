// What differs between modules. The pass replaces each call with a constant as it links.
#ifndef HCPRINTF_DEVICE_SETTINGS_H
#define HCPRINTF_DEVICE_SETTINGS_H

#include "wave.h"

#include <hcprintf/abi.h>

__attribute__((const)) uint32_t hc_setting_code_object(void);   // 4, 5 or 6.
__attribute__((const)) uint32_t hc_setting_protocol(void);      // An hc_protocol.
__attribute__((const)) uint32_t hc_setting_event_id_mask(void); // The bits that s_sendmsg takes.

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
