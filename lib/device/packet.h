// A wave's packet, under either protocol. All active lanes call these together.
#ifndef HCPRINTF_DEVICE_PACKET_H
#define HCPRINTF_DEVICE_PACKET_H

#include "doorbell.h"
#include "phase.h"
#include "program.h"
#include "settings.h"
#include "stack.h"

// All uniform but `leads`.
typedef struct packet {
  uint64_t buffer;
  uint64_t ticket; // A stack entry, or an index under the phase protocol.
  uint64_t index_mask;
  uint64_t header;
  uint64_t payload;
  uint64_t doorbell;
  // The host has answered when bit 0 of the word at `flag` equals `answered`. That word is the
  // header's control under one protocol, and the host's phase under the other.
  uint64_t flag;
  uint32_t answered;
  bool leads; // This lane acts for the wave.
} packet;

static inline uint64_t hostcall_buffer(void) {
  return implicit_buffer(HC_IMPLICIT_V5_HOSTCALL_BUFFER);
}

// For the fields that never change, which can then be scalar loads.
static inline const CONSTANT hc_stack_buffer *stack_layout(uint64_t buffer) {
  return (const CONSTANT hc_stack_buffer *)buffer;
}

// The word at 40 is a mask under stack, so odd, and an aligned address under phase.
static inline bool uses_stacks(const packet *p) {
  if (hc_setting_protocol() == HC_PROTOCOL_AUTO)
    return p->index_mask & 1;
  return hc_setting_protocol() == HC_PROTOCOL_STACK;
}

// 32 bits reach a million packets, far more than any GPU has waves.
static inline uint64_t payload_at(uint64_t payloads, uint32_t index) {
  return payloads + index * (uint32_t)sizeof(hc_payload);
}

static inline void hold_from_stack(packet *p, bool is_new) {
  uint64_t headers = stack_layout(p->buffer)->headers;
  uint64_t payloads = stack_layout(p->buffer)->payloads;
  p->doorbell = stack_layout(p->buffer)->doorbell;
  if (is_new & p->leads)
    p->ticket = stack_take(p->buffer, headers, p->index_mask);
  sync_lanes();
  p->ticket = uniform64(p->ticket);
  p->header = headers + stack_header_offset(p->ticket, p->index_mask);
  p->payload = payload_at(payloads, (uint32_t)(p->ticket & p->index_mask));
  p->flag = p->header + offsetof(hc_stack_header, control);
  p->answered = 0;
}

static inline void hold_by_phase(packet *p, bool is_new) {
  const CONSTANT hc_phase_buffer *layout = phase_layout(p->buffer);
  uint32_t index = (uint32_t)p->ticket;
  if (is_new & p->leads)
    index = phase_take(p->buffer);
  sync_lanes();
  p->ticket = index = uniform32(index);
  p->header = layout->headers + index * (uint32_t)sizeof(hc_phase_header);
  p->payload = payload_at(layout->payloads, index);
  p->doorbell = layout->doorbell;
  p->flag = layout->host_phases + index * (uint32_t)sizeof(uint32_t);
  p->answered = uniform32(device_phase(p->buffer, index));
}

// Takes a new packet, or goes on with the one that `ticket` names.
static inline packet hold_packet(uint64_t buffer, bool is_new, uint64_t ticket) {
  packet p;
  p.buffer = buffer;
  p.ticket = ticket;
  p.index_mask = stack_layout(buffer)->index_mask;
  p.leads = is_first_lane();
  if (uses_stacks(&p))
    hold_from_stack(&p, is_new);
  else
    hold_by_phase(&p, is_new);
  return p;
}

static inline uint32_t own_slot_offset(void) { return lane_id() * (uint32_t)sizeof(hc_slot); }

// The host serves the slots of `lanes`, and leaves the others as they are.
static inline void round_trip(packet *p, uint64_t lanes) {
  p->answered ^= !uses_stacks(p);
  sync_lanes();
  if (p->leads) {
    if (uses_stacks(p))
      stack_submit(p->buffer, p->header, p->ticket, lanes);
    else
      phase_submit(p->buffer, p->header, (uint32_t)p->ticket, lanes, p->answered);
    ring_doorbell(p->doorbell);
  }
  sync_lanes();
  // Every lane waits, so that each one's reads of the reply come after its own acquire.
  uint32_t flag;
  do {
    back_off();
    flag = uniform32(__atomic_load_n((GLOBAL uint32_t *)at(p->flag, 0), __ATOMIC_ACQUIRE));
  } while ((flag & 1) != p->answered);
}

static inline void give_back(const packet *p) {
  sync_lanes();
  if (p->leads) {
    if (uses_stacks(p))
      stack_give_back(p->buffer, p->header, p->ticket, p->index_mask);
    else
      phase_give_back(p->buffer, (uint32_t)p->ticket);
  }
  sync_lanes();
}

#endif
