// What differs between modules. link/settings.c replaces each call with a constant.
#ifndef HCPRINTF_DEVICE_SETTINGS_H
#define HCPRINTF_DEVICE_SETTINGS_H

#include "device/wave.h"

#include <hcprintf/abi.h>

#define SETTING __attribute__((const)) uint32_t

SETTING hc_setting_code_object(void);   // 4, 5 or 6.
SETTING hc_setting_protocol(void);      // An hc_protocol.
SETTING hc_setting_own_host(void);      // The option host=own.
SETTING hc_setting_at_launch(void);     // The option control=launch.
SETTING hc_setting_long_bits(void);     // 32 for a Windows host, and otherwise 64.
SETTING hc_setting_event_id_mask(void); // The bits that s_sendmsg takes.
SETTING hc_setting_is_gfx9(void);
SETTING hc_setting_is_gfx125(void);
SETTING hc_setting_is_any_gpu(void); // The module names none, so it must compile for all.

static inline const CONSTANT void *implicit_argument(uint32_t offset) {
  return (const CONSTANT char *)__builtin_amdgcn_implicitarg_ptr() + offset;
}

// Code object v4 has one hidden argument for either buffer.
static inline uint64_t implicit_buffer(uint32_t offset_since_v5) {
  uint32_t offset = hc_setting_code_object() < 5 ? HC_IMPLICIT_V4_BUFFER : offset_since_v5;
  return *(const CONSTANT uint64_t *)implicit_argument(offset);
}

#endif
