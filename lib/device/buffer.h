// The hostcall buffer's fields that never change, read once into scalar registers.
#ifndef HCPRINTF_DEVICE_BUFFER_H
#define HCPRINTF_DEVICE_BUFFER_H

#include "program.h"
#include "settings.h"

// Both protocols have these fields in this order, though not at the same offset.
typedef struct common_fields {
  uint64_t headers;
  uint64_t payloads;
  uint64_t doorbell;
} common_fields;

typedef struct buffer {
  uint64_t address;
  uint32_t index_mask; // Only with stacks. 32 bits reach far more packets than any GPU has waves.
  common_fields common;
} buffer;

// 0 if the kernel has none.
static inline uint64_t hostcall_buffer(void) {
  return implicit_buffer(HC_IMPLICIT_V5_HOSTCALL_BUFFER);
}

// The word at 40 is a mask under stack, so odd, and an aligned address under phase. It is tested
// anew each time: LLVM would keep the answer as a mask of lanes, which takes more code.
static inline bool has_stacks(const buffer *b) {
  if (hc_setting_protocol() == HC_PROTOCOL_AUTO)
    return in_scalar32(b->index_mask) & 1;
  return hc_setting_protocol() == HC_PROTOCOL_STACK;
}

static inline buffer read_buffer(uint64_t address) {
  uint64_t mask = ((const CONSTANT hc_stack_buffer *)address)->index_mask;
  buffer b = {address, (uint32_t)mask, {0, 0, 0}};
  uint32_t offset =
      has_stacks(&b) ? offsetof(hc_stack_buffer, headers) : offsetof(hc_phase_buffer, headers);
  const CONSTANT common_fields *common =
      (const CONSTANT common_fields *)((const CONSTANT char *)address + offset);
  b.common = (common_fields){common->headers, common->payloads, common->doorbell};
  return b;
}

#endif
