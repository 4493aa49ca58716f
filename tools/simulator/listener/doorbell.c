// The doorbell. AMD's host waits in the driver for the signal's value to change. The driver wakes it
// when an interrupt finds the mailbox full, and it sleeps on if the value is the one that it last
// saw. No sender owes a ring of its own: a run fails only if a packet is left waiting.
#include "simulator/listener/state.h"

enum { TIMEOUT_STEPS = 4096 };

bool doorbell_create(listener *self) {
  doorbell *bell = &self->doorbell;
  bell->signal = memory_allocate(self->memory, sizeof *bell->signal, MEMORY_WATCHED);
  bell->mailbox = memory_allocate(self->memory, sizeof *bell->mailbox, MEMORY_WATCHED);
  if (!bell->signal || !bell->mailbox)
    return false;
  *bell->mailbox = UINT64_MAX;
  if (!self->options.no_mailbox)
    *bell->signal =
        (hc_signal){.mailbox = (uintptr_t)bell->mailbox, .event_id = self->options.event_id};
  return true;
}

bool doorbell_covers(const listener *self, const sim_access *access) {
  const doorbell *bell = &self->doorbell;
  return access_within(access, bell->signal, sizeof *bell->signal) ||
         access_within(access, bell->mailbox, sizeof *bell->mailbox);
}

static bool has_new_value(const doorbell *bell) { return bell->signal->value != bell->seen_value; }

static bool require_event(listener *self, uint64_t wave, const char *where, uint64_t given,
                          uint32_t right) {
  return given == right || listener_fail(self,
                                         "missed doorbell: wave %" PRIu64 " puts event id %#" PRIx64
                                         " in %s, not %#x",
                                         wave, given, where, right);
}

static bool fill_mailbox(listener *self, uint64_t wave) {
  doorbell *bell = &self->doorbell;
  uint64_t event_id = *bell->mailbox;
  *bell->mailbox = UINT64_MAX; // So that a store of half the word shows.
  bell->mailbox_full = true;
  return require_event(self, wave, "the mailbox", event_id, self->options.event_id);
}

// A host that sees the new value must find the packet, and one that is woken must see that value.
sim_purpose doorbell_purpose(const listener *self, const sim_access *access) {
  if (!access_writes(access))
    return (sim_purpose){0};
  bool mailbox = access->address == (uintptr_t)self->doorbell.mailbox;
  return (sim_purpose){SIM_ROLE_PUBLISH, SIM_SYSTEM,
                       mailbox ? "the store in the mailbox" : "the add to the doorbell"};
}

bool doorbell_observe(listener *self, const sim_access *access) {
  doorbell *bell = &self->doorbell;
  if (!access_writes(access))
    return true;
  if (access->address == (uintptr_t)bell->mailbox)
    return fill_mailbox(self, access->wave);
  if (access->address != (uintptr_t)&bell->signal->value || access->kind != SIM_ATOMIC ||
      access->size != sizeof bell->signal->value || access->after != access->before + 1)
    return listener_fail(self,
                         "wave %" PRIu64 " changes the doorbell, other than by an atomic add of 1 "
                         "to its value",
                         access->wave);
  // The host may see a value before the interrupt comes. This one does wherever that wastes it.
  if (!self->unnoticed)
    bell->seen_value = access->after;
  bell->rung |= !bell->signal->mailbox && has_new_value(bell);
  return true;
}

bool doorbell_interrupt(listener *self, uint64_t wave, uint32_t event_id) {
  doorbell *bell = &self->doorbell;
  if (!bell->signal->mailbox)
    return listener_fail(self, "wave %" PRIu64 " interrupts a host that has no mailbox", wave);
  if (self->options.interrupts_to_lose)
    --self->options.interrupts_to_lose;
  else
    bell->rung |= bell->mailbox_full && has_new_value(bell);
  bell->mailbox_full = false;
  return require_event(self, wave, "s_sendmsg", event_id,
                       self->options.event_id & self->options.gpu->interrupt_mask);
}

static sim_host_state wake(listener *self) {
  doorbell *bell = &self->doorbell;
  self->protocol->wake(self, has_new_value(bell));
  bell->seen_value = bell->signal->value;
  bell->rung = false;
  bell->idle_steps = 0;
  return self->protocol->serve(self);
}

bool doorbell_missed(listener *self, uint64_t wave) {
  const doorbell *bell = &self->doorbell;
  return listener_fail(self, "missed doorbell: wave %" PRIu64 " waits for the host without %s",
                       wave,
                       !has_new_value(bell)  ? "adding to the signal's value"
                       : !bell->mailbox_full ? "storing the event id in the mailbox"
                                             : "sending the interrupt");
}

sim_host_state doorbell_wait(listener *self, bool stalled) {
  doorbell *bell = &self->doorbell;
  bool timed_out = self->options.times_out && (stalled || ++bell->idle_steps == TIMEOUT_STEPS);
  sim_host_state state = SIM_HOST_IDLE;
  if (bell->rung || ((timed_out || self->options.is_own) && self->unnoticed))
    state = wake(self);
  bell->idle_steps %= TIMEOUT_STEPS;
  if (state != SIM_HOST_IDLE || !stalled || !self->unnoticed)
    return state;
  const packet *sent = self->packets;
  while (sent->state != PACKET_SENT)
    ++sent;
  doorbell_missed(self, sent->wave);
  return SIM_HOST_STOP;
}
