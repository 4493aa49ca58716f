// Who owns each packet. The protocols turn a wave's accesses into the steps here.
#include "simulator/listener/state.h"

#include <string.h>

// The link that points to the wave's packet, or else the null one that ends its bucket.
static packet **link_of_wave(const listener *self, uint64_t wave) {
  packet **link = &self->held[wave % self->options.packet_count];
  while (*link && (*link)->wave != wave)
    link = &(*link)->next_held;
  return link;
}

packet *packet_of_wave(const listener *self, uint64_t wave) { return *link_of_wave(self, wave); }

// Why `wave` may not use the packet, or NULL.
static const char *obstacle(const listener *self, uint64_t index, uint64_t wave) {
  if (index >= self->options.packet_count)
    return "does not exist";
  const packet *used = &self->packets[index];
  if (used->state == PACKET_FREE)
    return "is free: it was never taken, or was given back already";
  if (used->wave != wave)
    return "another wave holds";
  return used->state == PACKET_HELD ? NULL : "the host owns";
}

bool packet_require_held(listener *self, uint64_t index, uint64_t wave, const char *verb) {
  const char *reason = obstacle(self, index, wave);
  return !reason || listener_fail(self, "wave %" PRIu64 " %s packet %" PRIu64 ", which %s", wave,
                                  verb, index, reason);
}

bool packet_take(listener *self, uint64_t index, uint64_t wave) {
  if (index >= self->options.packet_count)
    return packet_require_held(self, index, wave, "takes");
  if (packet_of_wave(self, wave))
    return listener_fail(self, "wave %" PRIu64 " takes a second packet; there is only one a wave",
                         wave);
  self->packets[index].state = PACKET_HELD;
  self->packets[index].wave = wave;
  self->packets[index].next_held = NULL;
  self->packets[index].polls = 0;
  *link_of_wave(self, wave) = &self->packets[index];
  uint64_t in_use = ++self->stats.pops - self->stats.give_backs;
  if (in_use > self->stats.peak_packets)
    self->stats.peak_packets = in_use;
  return true;
}

bool packet_send(listener *self, uint64_t index, uint64_t wave) {
  if (!packet_require_held(self, index, wave, "sends"))
    return false;
  self->packets[index].state = PACKET_SENT;
  self->packets[index].polls = 0;
  ++self->unnoticed;
  return true;
}

bool packet_serve(listener *self, uint64_t index, uint32_t service, uint64_t active_mask) {
  packet *served = &self->packets[index];
  unsigned lanes = self->options.wave_size;
  if (service != HC_SERVICE_PRINTF)
    return listener_fail(self,
                         "wave %" PRIu64 " asks for service %u, but only printf (%d) is served",
                         served->wave, service, HC_SERVICE_PRINTF);
  if (lanes < HC_PAYLOAD_SLOTS && active_mask >> lanes)
    return listener_fail(self, "wave %" PRIu64 " has %u lanes, but sends the active mask %#" PRIx64,
                         served->wave, lanes, active_mask);
  for (unsigned lane = 0; lane < HC_PAYLOAD_SLOTS; ++lane)
    if ((active_mask >> lane & 1) &&
        !messages_receive(self, &self->payloads[index].slots[lane], served->wave, lane))
      return false;
  served->state = PACKET_ANSWERED;
  ++self->stats.round_trips;
  return true;
}

static bool finds_answer(const packet *polled, uint64_t wave) {
  return polled->state == PACKET_ANSWERED && polled->wave == wave;
}

sim_purpose packet_poll_purpose(const listener *self, uint64_t index, uint64_t wave) {
  return (sim_purpose){finds_answer(&self->packets[index], wave) ? SIM_ROLE_ANSWER : SIM_ROLE_FLAG,
                       SIM_SYSTEM, "the poll for the host's answer"};
}

bool packet_poll(listener *self, uint64_t index, uint64_t wave) {
  // A wait that counts its rounds never looks stuck to the scheduler, so it is ended here.
  enum { MAX_POLLS = 1 << 16 };
  packet *polled = &self->packets[index];
  if (finds_answer(polled, wave))
    polled->state = PACKET_HELD;
  if (polled->state == PACKET_FREE || polled->wave != wave || ++polled->polls < MAX_POLLS)
    return true;
  return polled->state == PACKET_SENT
             ? doorbell_missed(self, wave)
             : listener_fail(
                   self, "wave %" PRIu64 " waits for the answer to a packet that it has not sent",
                   wave);
}

bool packet_give_back(listener *self, uint64_t index, uint64_t wave) {
  if (!packet_require_held(self, index, wave, "gives back"))
    return false;
  self->packets[index].state = PACKET_FREE;
  *link_of_wave(self, wave) = self->packets[index].next_held;
  // Its next holder must not get by on what this one left.
  memset(&self->payloads[index], MEMORY_POISON, sizeof(hc_payload));
  ++self->stats.give_backs;
  return true;
}
