// A wave's packet, under either protocol. All active lanes call these together.
#ifndef HCPRINTF_DEVICE_PACKET_H
#define HCPRINTF_DEVICE_PACKET_H

#include "doorbell.h"
#include "phase.h"
#include "program.h"
#include "settings.h"
#include "stack.h"

// All uniform.
typedef struct packet {
  uint64_t buffer;
  uint64_t ticket; // A stack entry, or an index under the phase protocol.
} packet;

static inline uint64_t hostcall_buffer(void) {
  return implicit_buffer(HC_IMPLICIT_V5_HOSTCALL_BUFFER);
}

// The word at 40 is a mask under stack, so odd, and an aligned address under phase.
static inline bool uses_stacks(uint64_t buffer) {
  if (hc_setting_protocol() == HC_PROTOCOL_AUTO)
    return stack_layout(buffer)->index_mask & 1;
  return hc_setting_protocol() == HC_PROTOCOL_STACK;
}

static inline uint64_t take_ticket(uint64_t buffer) {
  uint64_t ticket = 0;
  if (is_first_lane())
    ticket = uses_stacks(buffer) ? stack_take(buffer) : phase_take(buffer);
  sync_lanes();
  return uniform64(ticket);
}

static inline GLOBAL hc_slot *own_slot(packet held) {
  uint64_t payloads = phase_layout(held.buffer)->payloads;
  uint32_t index = (uint32_t)held.ticket;
  if (uses_stacks(held.buffer)) {
    payloads = stack_layout(held.buffer)->payloads;
    index = stack_index(held.buffer, held.ticket);
  }
  GLOBAL char *payload = (GLOBAL char *)payloads + (uint64_t)index * sizeof(hc_payload);
  return (GLOBAL hc_slot *)(payload + lane_id() * (uint32_t)sizeof(hc_slot));
}

static inline void submit(packet held, uint64_t lanes) {
  uint64_t doorbell;
  if (uses_stacks(held.buffer)) {
    stack_submit(held.buffer, held.ticket, lanes);
    doorbell = stack_layout(held.buffer)->doorbell;
  } else {
    phase_submit(held.buffer, (uint32_t)held.ticket, lanes);
    doorbell = phase_layout(held.buffer)->doorbell;
  }
  ring_doorbell(doorbell);
}

static inline bool is_answered(packet held) {
  return uses_stacks(held.buffer) ? stack_is_answered(held.buffer, held.ticket)
                                  : phase_is_answered(held.buffer, (uint32_t)held.ticket);
}

// The host serves the slots of `lanes`, and leaves the others as they are.
static inline void round_trip(packet held, uint64_t lanes) {
  sync_lanes();
  if (is_first_lane())
    submit(held, lanes);
  sync_lanes();
  while (!is_answered(held))
    back_off();
}

static inline void give_back(packet held) {
  sync_lanes();
  if (is_first_lane()) {
    if (uses_stacks(held.buffer))
      stack_give_back(held.buffer, held.ticket);
    else
      phase_give_back(held.buffer, (uint32_t)held.ticket);
  }
  sync_lanes();
}

#endif
