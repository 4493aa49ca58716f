// The doorbell. A host that sleeps in the driver needs all three steps of a ring, in order, so each
// sender owes them all, although another wave's ring often gets its packet served.
#include "simulator/listener/state.h"

// It fits the narrowest id field, gfx10's, and uses all three of its bytes.
enum { EVENT_ID = 0x5a3c7b };

bool doorbell_create(listener *self) {
  self->signal = memory_allocate(self->memory, sizeof *self->signal, MEMORY_WATCHED);
  self->mailbox = memory_allocate(self->memory, sizeof *self->mailbox, MEMORY_WATCHED);
  if (!self->signal || !self->mailbox)
    return false;
  *self->mailbox = UINT64_MAX;
  if (!self->options.no_mailbox)
    *self->signal = (hc_signal){.mailbox = (uintptr_t)self->mailbox, .event_id = EVENT_ID};
  return true;
}

bool doorbell_covers(const listener *self, const sim_access *access) {
  return access_within(access, self->signal, sizeof *self->signal) ||
         access_within(access, self->mailbox, sizeof *self->mailbox);
}

// A step out of turn does no harm, and does not count.
static bool advance(listener *self, uint64_t wave, ring_step taken, ring_step next) {
  packet *sent = packet_of_wave(self, wave);
  if (sent && sent->owed == taken) {
    sent->owed = next;
    self->rung |= next == RING_DONE;
  }
  return true;
}

static bool wrong_event(listener *self, uint64_t wave, const char *where, uint64_t event_id) {
  return listener_fail(
      self, "missed doorbell: wave %" PRIu64 " puts event id %#" PRIx64 " in %s, not %#x", wave,
      event_id, where, self->signal->event_id);
}

bool doorbell_observe(listener *self, const sim_access *access) {
  if (!access_writes(access))
    return true;
  if (access->address == (uintptr_t)self->mailbox) {
    uint64_t event_id = *self->mailbox;
    *self->mailbox = UINT64_MAX; // So that a store of half the word shows.
    return event_id == EVENT_ID ? advance(self, access->wave, RING_MAILBOX, RING_INTERRUPT)
                                : wrong_event(self, access->wave, "the mailbox", event_id);
  }
  if (access->address != (uintptr_t)&self->signal->value || access->kind != SIM_ATOMIC ||
      access->size != sizeof self->signal->value || access->after != access->before + 1)
    return listener_fail(self,
                         "wave %" PRIu64 " changes the doorbell, other than by an atomic add of 1 "
                         "to its value",
                         access->wave);
  return advance(self, access->wave, RING_VALUE, self->signal->mailbox ? RING_MAILBOX : RING_DONE);
}

bool doorbell_interrupt(listener *self, uint64_t wave, uint32_t event_id) {
  if (!self->signal->mailbox)
    return listener_fail(self, "wave %" PRIu64 " interrupts a host that has no mailbox", wave);
  return event_id == EVENT_ID ? advance(self, wave, RING_INTERRUPT, RING_DONE)
                              : wrong_event(self, wave, "s_sendmsg", event_id);
}

bool doorbell_require_rung(listener *self, const packet *sent) {
  static const char *const steps[] = {
      [RING_VALUE] = "adding to the signal's value",
      [RING_MAILBOX] = "storing the event id in the mailbox",
      [RING_INTERRUPT] = "sending the interrupt",
  };
  return sent->owed == RING_DONE ||
         listener_fail(self, "missed doorbell: wave %" PRIu64 " waits for the host without %s",
                       sent->wave, steps[sent->owed]);
}
