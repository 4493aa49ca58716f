// The listener's life, and the simulator's hooks.
#include "simulator/listener/state.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool listener_fail(listener *self, const char *format, ...) {
  if (listener_failure(self))
    return false;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(self->failure, sizeof self->failure, format, arguments);
  va_end(arguments);
  return false;
}

static size_t payload_bytes(const listener *self) {
  return self->options.packet_count * sizeof(hc_payload);
}

listener *listener_create(const listener_options *options, memory_map *memory) {
  listener *self = calloc(1, sizeof *self);
  if (!self)
    return NULL;
  self->options = *options;
  self->protocol = options->protocol == LISTENER_STACK ? &stack_protocol : &phase_protocol;
  self->memory = memory;
  format_init(self);
  self->packets = calloc(options->packet_count, sizeof(packet));
  self->held = calloc(options->packet_count, sizeof(packet *));
  self->payloads = memory_allocate(memory, payload_bytes(self), MEMORY_WATCHED);
  if (self->packets && self->held && self->payloads && doorbell_create(self)) {
    memset(self->payloads, MEMORY_POISON, payload_bytes(self));
    self->buffer = self->protocol->create(self);
  }
  if (!self->buffer) {
    listener_destroy(self);
    return NULL;
  }
  return self;
}

void listener_destroy(listener *self) {
  messages_free(&self->messages);
  counts_clear(&self->joiner.counts);
  free(self->stack.free_entries);
  free(self->packets);
  free(self->held);
  free(self);
}

static bool find_region(void *context, uint64_t address, sim_region *region) {
  const listener *self = context;
  return memory_find(self->memory, address, region);
}

static sim_host_state step(void *context, bool stalled) {
  listener *self = context;
  sim_host_state state = self->protocol->serve(self);
  return state == SIM_HOST_IDLE ? doorbell_wait(self, stalled) : state;
}

static bool interrupt(void *context, uint64_t wave, uint32_t m0) {
  return doorbell_interrupt(context, wave, m0);
}

static bool observe_payload(listener *self, const sim_access *access, sim_purpose *purpose) {
  uint64_t index = (access->address - (uintptr_t)self->payloads) / sizeof(hc_payload);
  if (access->kind != SIM_LOAD)
    return packet_require_held(self, index, access->wave, "writes to");
  *purpose = (sim_purpose){SIM_ROLE_REPLY, SIM_SYSTEM, "the read of the reply"};
  return packet_require_held(self, index, access->wave, "reads");
}

static bool observe(void *context, const sim_access *access, sim_purpose *purpose) {
  listener *self = context;
  if (access_within(access, self->payloads, payload_bytes(self)))
    return observe_payload(self, access, purpose);
  bool rings = doorbell_covers(self, access);
  *purpose = rings ? doorbell_purpose(self, access) : self->protocol->purpose(self, access);
  return rings ? doorbell_observe(self, access) : self->protocol->observe(self, access);
}

static bool wave_ended(void *context, uint64_t wave) {
  listener *self = context;
  const packet *kept = packet_of_wave(self, wave);
  if (kept)
    return listener_fail(self, "lost packet: wave %" PRIu64 " ended without giving packet %td back",
                         wave, kept - self->packets);
  return messages_require_ended(self, wave);
}

sim_host listener_host(listener *self) {
  return (sim_host){.context = self,
                    .find_region = find_region,
                    .step = step,
                    .interrupt = interrupt,
                    .observe = observe,
                    .wave_ended = wave_ended};
}

void listener_drain(listener *self) {
  while (!listener_failure(self) && step(self, false) == SIM_HOST_PROGRESSED)
    continue;
  if (!lines_release(&self->joiner))
    listener_fail(self, "cannot write a message");
}

uint64_t listener_buffer(const listener *self) { return (uintptr_t)self->buffer; }
const char *listener_failure(const listener *self) { return *self->failure ? self->failure : NULL; }
listener_stats listener_statistics(const listener *self) { return self->stats; }
