// A wave's way to the host, under either protocol. It is a packet, which changes hands in this order:
//
//   free --port_open--> wave --port_send--> host --port_receive--> wave --port_close--> free
//                         ^                                          |
//                         +---------- for each further trip ---------+
//
// Each owner's accesses end with a release, and the next one's begin with an acquire. One lane acts
// for the wave, and sync_port extends its orders to the others.
#ifndef HCPRINTF_DEVICE_PORT_H
#define HCPRINTF_DEVICE_PORT_H

#include "device/transport/doorbell.h"
#include "device/transport/phase.h"
#include "device/transport/stack.h"

// All uniform but `leads`.
typedef struct port {
  buffer from;
  uint64_t ticket; // Names the packet: a stack entry, or an index under the phase protocol.
  bool leads;      // This lane acts for the wave.
} port;

// The leading lane alone calls the first three functions.

// The host serves the slots of `lanes`, and leaves the others as they are.
static inline request port_send(port *p, uint64_t lanes) {
  return has_stacks(p->from) ? stack_send(p->from, &p->ticket, lanes)
                             : phase_send(p->from, (uint32_t)p->ticket, lanes);
}

// A request that follows another needs no ring at first: the host is awake,
// or the other's sender is about to wake it. But that sender may have died, and a ring may be lost.
// So a wave rings whenever its wait has doubled, from some tens of milliseconds on.
static inline void port_receive(const port *p, request sent) {
  enum { LOOKS_BEFORE_LATE_RING = 1 << 14 };
  uint32_t looks = uniform32(sent.follows_another);
  uint32_t flag;
  do {
    // Our own listener polls.
    if (!hc_setting_own_host() && !(looks & ((looks - 1) | (LOOKS_BEFORE_LATE_RING - 1))))
      ring_doorbell(COMMON_FIELD(p->from, doorbell));
    looks = in_scalar32(looks + 1);
    sent.offset = in_vector32(sent.offset);
    back_off();
    // Acquire: the host has read the slots and written its replies.
    flag = __atomic_load_n((GLOBAL uint32_t *)at_shared(sent.base, sent.offset), __ATOMIC_ACQUIRE);
  } while (any_lane((flag & 1) != sent.answered));
}

// Here and in port_open, the back end would turn an `else` into a second test and a flag.
static inline void port_close(const port *p) {
  if (has_stacks(p->from))
    stack_close(p->from, p->ticket);
  if (!has_stacks(p->from))
    phase_close(p->from, (uint32_t)p->ticket);
}

// All active lanes call the functions from here on together.

static inline void sync_port(void) {
  await_accesses();
  sync_lanes();
}

// For a port that an earlier call has left open.
static inline port port_resume(uint64_t address, uint64_t ticket) {
  return (port){read_buffer(address, spare_payload()), uniform64(ticket), is_first_lane()};
}

static inline port port_open(buffer from) {
  port p = {from, any_vector64(), is_first_lane()};
  if (p.leads) {
    if (has_stacks(p.from))
      p.ticket = stack_open(p.from);
    if (!has_stacks(p.from))
      p.ticket = phase_open(p.from);
  }
  sync_port();
  p.ticket = uniform64(p.ticket);
  return p;
}

// 32 bits reach a million payloads.
static inline uint64_t port_payload(const port *p) {
  uint64_t payloads = COMMON_FIELD(p->from, payloads);
  return payloads + ((uint32_t)p->ticket & p->from.index_mask) * (uint32_t)sizeof(hc_payload);
}

static inline void port_round_trip(port p, uint64_t lanes) {
  sync_port();
  if (p.leads)
    port_receive(&p, port_send(&p, lanes));
  sync_port();
}

#endif
