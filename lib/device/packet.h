// A wave's packet, under either protocol. All active lanes call these together, and the first acts
// for them. The packet changes hands in a fixed order:
//
//   free --take_packet--> wave --hand_to_host--> host --take_from_host--> wave --give_back--> free
//                           ^                                              |
//                           +------------ for each further trip -----------+
//
// Each owner's accesses end with a release, and the next one's begin with an acquire. sync_lanes
// extends the first lane's to the others.
#ifndef HCPRINTF_DEVICE_PACKET_H
#define HCPRINTF_DEVICE_PACKET_H

#include "doorbell.h"
#include "phase.h"
#include "program.h"
#include "settings.h"
#include "stack.h"

// All uniform but `leads`.
typedef struct packet {
  buffer from;
  uint64_t ticket; // A stack entry, or an index under the phase protocol.
  bool leads;      // This lane acts for the wave.
} packet;

static inline packet hold_packet(buffer from, uint64_t ticket) {
  return (packet){from, uniform64(ticket), is_first_lane()};
}

static inline packet take_packet(buffer from) {
  uint64_t ticket = 0;
  bool leads = is_first_lane();
  if (leads)
    ticket = has_stacks(from) ? stack_take(from) : phase_take(from);
  sync_lanes();
  return (packet){from, uniform64(ticket), leads};
}

// 32 bits reach a million payloads.
static inline uint64_t payload_of(const packet *p) {
  bool with_stacks = has_stacks(p->from);
  uint32_t index = (uint32_t)p->ticket & (with_stacks ? p->from.index_mask : UINT32_MAX);
  return COMMON_FIELD(p->from, with_stacks, payloads) + index * (uint32_t)sizeof(hc_payload);
}

static inline uint32_t own_slot_offset(void) { return lane_id() * (uint32_t)sizeof(hc_slot); }

// A packet that is with the host.
typedef struct request {
  // The host has answered when bit 0 of the word at `flag` equals `answered`. That word is the
  // header's control under one protocol, and the host's phase under the other.
  uint64_t flag;
  uint32_t answered;
  uint32_t looks_before_ring;
} request;

// A request that follows one which the host has yet to answer needs no ring: the host is awake, or
// the other's sender is about to wake it. It rings all the same after some tens of milliseconds.
static inline uint32_t delay_of_ring(bool follows_another) {
  enum { LOOKS_BEFORE_LATE_RING = 16384 };
  return follows_another ? LOOKS_BEFORE_LATE_RING : 0;
}

// For one lane.
static inline request hand_to_host(const packet *p, uint64_t lanes) {
  if (has_stacks(p->from))
    return (request){stack_header(p->from, p->ticket) + offsetof(hc_stack_header, control), 0,
                     delay_of_ring(stack_hand_to_host(p->from, p->ticket, lanes))};
  uint32_t index = (uint32_t)p->ticket;
  uint32_t phase = phase_hand_to_host(p->from, index, lanes);
  return (request){host_phase(p->from, index), phase,
                   delay_of_ring(phase_follows_another(p->from, index, phase))};
}

// For one lane. No wake-up is lost: a wave that stays unanswered rings in the end, after it has
// handed over its packet, and the host that this wakes finds the packet. So if the delay was a
// mistake, or the other sender has stopped or died before its ring, that costs only time.
static inline void take_from_host(const packet *p, request sent) {
  uint32_t looks = uniform32(sent.looks_before_ring);
  uint32_t flag;
  do {
    if (!looks)
      ring_doorbell(COMMON_FIELD(p->from, has_stacks(p->from), doorbell));
    looks = in_scalar32(looks - 1);
    back_off();
    // Acquire: the host has read the slots and written its replies.
    flag = uniform32(__atomic_load_n((GLOBAL uint32_t *)at(sent.flag, 0), __ATOMIC_ACQUIRE));
  } while ((flag & 1) != sent.answered);
}

// The host serves the slots of `lanes`, and leaves the others as they are.
static inline void round_trip(const packet *p, uint64_t lanes) {
  sync_lanes();
  if (p->leads) {
    take_from_host(p, hand_to_host(p, lanes));
  }
  sync_lanes();
}

static inline void give_back(const packet *p) {
  sync_lanes();
  if (p->leads) {
    if (has_stacks(p->from))
      stack_give_back(p->from, p->ticket);
    else
      phase_give_back(p->from, (uint32_t)p->ticket);
  }
  sync_lanes();
}

#endif
