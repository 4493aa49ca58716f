// The hostcall buffer's fields that never change. They are scalar loads, made where they are
// needed: whatever a call keeps in registers, every kernel that can print must leave free.
#ifndef HCPRINTF_DEVICE_BUFFER_H
#define HCPRINTF_DEVICE_BUFFER_H

#include "device/program.h"
#include "device/settings.h"

// The mask under the phase protocol, whose tickets are plain indices.
#define NO_TAG UINT32_MAX

typedef struct buffer {
  uint64_t address;
  uint32_t index_mask; // 32 bits reach far more packets than any GPU has waves.
  uint64_t own;        // From spare_payload. A function makes it once, for all its uses.
} buffer;

// What either protocol tells of a packet that it has sent.
typedef struct request {
  // The host has answered when bit 0 of the word at `base + offset` equals `answered`.
  uint64_t base;
  uint32_t offset;
  uint32_t answered;
  uint32_t follows_another; // 1 if the host has yet to take up an earlier request.
} request;

// The pass defines it, as HC_BUFFER_SYMBOL.
extern const CONSTANT uint64_t hc_buffer;

// 0 if nothing serves the kernel's prints.
static inline uint64_t hostcall_buffer(void) {
  return hc_setting_own_host() ? hc_buffer : implicit_buffer(HC_IMPLICIT_V5_HOSTCALL_BUFFER);
}

static inline const CONSTANT hc_stack_buffer *stack_layout(buffer b) {
  return (const CONSTANT hc_stack_buffer *)b.address;
}

static inline const CONSTANT hc_phase_buffer *phase_layout(buffer b) {
  return (const CONSTANT hc_phase_buffer *)b.address;
}

// The word at 40 is a mask under stack, so odd, and an aligned address under phase.
static inline buffer read_buffer(uint64_t address, uint64_t own) {
  uint32_t word = (uint32_t)((const CONSTANT hc_stack_buffer *)address)->index_mask;
  if (hc_setting_protocol() == HC_PROTOCOL_AUTO)
    return (buffer){address, uniform32(word & 1 ? word : NO_TAG), own};
  bool is_stack = hc_setting_protocol() == HC_PROTOCOL_STACK;
  return (buffer){address, is_stack ? uniform32(word) : NO_TAG, own};
}

// Tested anew each time, or LLVM would keep the answer in two more registers, as a mask of lanes.
static inline bool has_stacks(buffer b) {
  if (hc_setting_protocol() == HC_PROTOCOL_AUTO)
    return in_scalar32(b.index_mask) != NO_TAG;
  return hc_setting_protocol() == HC_PROTOCOL_STACK;
}

static inline uint64_t word_of(buffer b, uint32_t offset) {
  if (hc_setting_protocol() == HC_PROTOCOL_AUTO)
    offset = uniform32(offset); // The load then adds it.
  return *(const CONSTANT uint64_t *)((const CONSTANT char *)b.address + offset);
}

// A field that both protocols have, each at its own offset.
#define COMMON_FIELD(b, name)                                                                      \
  word_of(b, has_stacks(b) ? offsetof(hc_stack_buffer, name) : offsetof(hc_phase_buffer, name))

#endif
