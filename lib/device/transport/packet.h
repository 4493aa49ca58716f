// A wave's packet, under either protocol. The packet changes hands in a fixed order:
//
//   free --take_packet--> wave --hand_to_host--> host --take_from_host--> wave --give_back--> free
//                           ^                                              |
//                           +------------ for each further trip -----------+
//
// Each owner's accesses end with a release, and the next one's begin with an acquire. One lane acts
// for the wave, and sync_lanes extends its orders to the others.
//
// The protocols are told apart by two tests and never by an `else`, which LLVM's back end would
// turn into two tests and a flag.
#ifndef HCPRINTF_DEVICE_PACKET_H
#define HCPRINTF_DEVICE_PACKET_H

#include "device/program.h"
#include "device/transport/doorbell.h"
#include "device/transport/phase.h"
#include "device/transport/stack.h"

// A packet that is with the host.
typedef struct request {
  // The host has answered when bit 0 of the word at `base + offset` equals `answered`. That word is
  // the header's control under one protocol, and the host's phase under the other.
  uint64_t base;
  uint32_t offset;
  uint32_t answered;
  uint64_t earlier; // Nonzero if the host has yet to take up an earlier request.
} request;

// For one lane. With stacks, the packet is the host's only once it is pushed too.
static inline request hand_to_host(buffer *b, uint64_t ticket, uint64_t lanes) {
  request sent = {any_scalar64(), any_scalar32(), any_scalar32(), 0};
  if (has_stacks(b)) {
    stack_fill_header(*b, ticket, lanes);
    sent = (request){stack_layout(*b)->headers, stack_control_offset(*b, ticket), 0, 0};
  }
  bool has_phases = !has_stacks(b);
  sent.earlier = any_vector64(); // With stacks, the push tells.
  if (has_phases) {
    uint32_t index = (uint32_t)ticket;
    uint32_t phase = phase_hand_to_host(*b, index, lanes);
    sent = (request){phase_layout(*b)->host_phases, element_offset(index), phase,
                     hc_setting_own_host() ? 0 : phase_follows_another(*b, index)};
  }
  return sent;
}

// For one lane. A request that follows another needs no ring: the host is awake, or the other's
// sender is about to wake it. It rings all the same after some tens of milliseconds, so no wake-up
// is lost: if the other sender has stopped or died before its ring, that costs only time.
static inline void take_from_host(buffer *b, request *sent) {
  enum { LOOKS_BEFORE_LATE_RING = 16384 };
  uint32_t looks = uniform32(any_lane(sent->earlier) ? LOOKS_BEFORE_LATE_RING : 0);
  uint32_t flag;
  do {
    if (!looks && !hc_setting_own_host())
      ring_doorbell(COMMON_FIELD(b, doorbell));
    looks = in_scalar32(looks - 1);
    sent->offset = in_scalar32(sent->offset);
    back_off();
    // Acquire: the host has read the slots and written its replies.
    flag = __atomic_load_n((GLOBAL uint32_t *)at(sent->base, sent->offset), __ATOMIC_ACQUIRE);
  } while (any_lane((flag & 1) != sent->answered));
}

// For one lane: round_trip, and then give_back unless append_args's `shape` keeps the packet. The
// loop lets the two pushes share their code. Returns the ticket of a packet that is kept.
static inline uint64_t visit_host(buffer b, uint64_t ticket, uint64_t lanes, uint32_t shape) {
  request sent = hand_to_host(&b, ticket, lanes);
  push next = {READY_STACK, ticket, sent.base, sent.offset};
  uint32_t tag_step; // Nonzero while the push onto the free stack is still to come.
#pragma clang loop unroll(disable)
  do {
    if (has_stacks(&b))
      sent.earlier = stack_push(b, &next);
    tag_step = in_scalar32(0);
    if (next.onto == READY_STACK) {
      // The push and the wait take turns with this value, so that it needs one register.
      sent.offset = next.control_offset;
      take_from_host(&b, &sent);
      next.control_offset = sent.offset;
      shape = in_scalar32(shape);
      if (shape < HC_APPEND_KEEPS_PACKET) {
        if (!has_stacks(&b))
          phase_give_back(b, (uint32_t)next.entry);
        tag_step = tag_unit(b); // 0 without stacks, which ends the loop.
        next.entry = add_to_tag(next.entry, tag_step);
      }
    }
    sent.earlier = any_vector64();
    next.onto = FREE_STACK;
  } while (in_scalar32(uniform32(tag_step)));
  return next.entry;
}

// All active lanes call the functions from here on together.

// All uniform but `leads`.
typedef struct packet {
  buffer from;
  uint64_t ticket; // A stack entry, or an index under the phase protocol.
  bool leads;      // This lane acts for the wave.
} packet;

static inline packet hold_packet(buffer from, uint64_t ticket) {
  return (packet){from, uniform64(ticket), is_first_lane()};
}

static inline packet take_packet(buffer from, bool leads) {
  uint64_t ticket = any_vector64();
  if (leads) {
    buffer b = from;
    if (has_stacks(&b))
      ticket = stack_take(b);
    if (!has_stacks(&b))
      ticket = with_low_half(ticket, phase_take(b));
  }
  sync_lanes();
  return (packet){from, uniform64(ticket), leads};
}

// 32 bits reach a million payloads.
static inline uint64_t payload_of(const packet *p) {
  buffer b = p->from;
  uint64_t payloads = COMMON_FIELD(&b, payloads);
  return payloads + ((uint32_t)p->ticket & b.index_mask) * (uint32_t)sizeof(hc_payload);
}

static inline uint32_t own_slot_offset(void) { return lane_id() * (uint32_t)sizeof(hc_slot); }

// The host serves the slots of `lanes`, and leaves the others as they are.
static inline void round_trip(const packet *p, uint64_t lanes) {
  sync_lanes();
  if (p->leads) {
    buffer b = p->from;
    request sent = hand_to_host(&b, p->ticket, lanes);
    if (has_stacks(&b))
      sent.earlier = stack_push(b, &(push){READY_STACK, p->ticket, sent.base, sent.offset});
    take_from_host(&b, &sent);
  }
  sync_lanes();
}

static inline void give_back(const packet *p) {
  sync_lanes();
  if (p->leads) {
    buffer b = p->from;
    if (has_stacks(&b))
      stack_give_back(b, p->ticket);
    if (!has_stacks(&b))
      phase_give_back(b, (uint32_t)p->ticket);
  }
  sync_lanes();
}

#endif
