// The phase protocol.
#include "simulator/listener/state.h"

enum { BITMAP_WORD_BITS = 32 };

static size_t bitmap_bytes(const listener *self) {
  return (self->options.packet_count + BITMAP_WORD_BITS - 1) / BITMAP_WORD_BITS * sizeof(uint32_t);
}

static void *create(listener *self) {
  phase_state *phase = &self->phase;
  unsigned count = self->options.packet_count;
  hc_phase_buffer *buffer = memory_allocate(self->memory, sizeof *buffer, MEMORY_WATCHED);
  phase->headers = memory_allocate(self->memory, count * sizeof *phase->headers, MEMORY_WATCHED);
  phase->device_phases = memory_allocate(self->memory, count * sizeof(uint32_t), MEMORY_WATCHED);
  phase->host_phases = memory_allocate(self->memory, count * sizeof(uint32_t), MEMORY_WATCHED);
  phase->occupied = memory_allocate(self->memory, bitmap_bytes(self), MEMORY_WATCHED);
  if (!buffer || !phase->headers || !phase->device_phases || !phase->host_phases ||
      !phase->occupied)
    return NULL;
  *buffer = (hc_phase_buffer){.device_phases = (uintptr_t)phase->device_phases,
                              .host_phases = (uintptr_t)phase->host_phases,
                              .occupied = (uintptr_t)phase->occupied,
                              .headers = (uintptr_t)phase->headers,
                              .payloads = (uintptr_t)self->payloads,
                              .doorbell =
                                  self->options.no_doorbell ? 0 : (uintptr_t)self->doorbell.signal,
                              .packet_count = count};
  return buffer;
}

static bool change_bitmap(listener *self, const sim_access *access) {
  uint64_t changed = access->before ^ access->after;
  if (access->kind != SIM_ATOMIC || (changed & (changed - 1)))
    return listener_fail(
        self, "wave %" PRIu64 " changes the bitmap, other than one bit by an atomic", access->wave);
  uint64_t index =
      (access->address - (uintptr_t)self->phase.occupied) * 8 + (unsigned)__builtin_ctzll(changed);
  if (access->after & changed)
    return packet_take(self, index, access->wave);
  if (!packet_give_back(self, index, access->wave))
    return false;
  self->phase.headers[index] = (hc_phase_header){0};
  return true;
}

static bool flip_phase(listener *self, uint64_t index, uint64_t wave) {
  uint32_t flipped = self->phase.host_phases[index] ^ 1;
  uint32_t written = self->phase.device_phases[index];
  return packet_send(self, index, wave) &&
         (written == flipped ||
          listener_fail(self, "phase not flipped: wave %" PRIu64 " sets it to %u, not %u", wave,
                        written, flipped));
}

// Whether the access is to an array with an element for each packet, and to whose.
static bool indexes(const listener *self, const sim_access *access, const void *array,
                    size_t element_size, uint64_t *index) {
  *index = (access->address - (uintptr_t)array) / element_size;
  return *index < self->options.packet_count;
}

static bool observe(listener *self, const sim_access *access) {
  const phase_state *phase = &self->phase;
  uint64_t index;
  bool in_bitmap = access_within(access, phase->occupied, bitmap_bytes(self));
  self->stats.bitmap_atomics += access->kind == SIM_ATOMIC && in_bitmap;
  if (!access_writes(access))
    return !indexes(self, access, phase->host_phases, sizeof(uint32_t), &index) ||
           packet_poll(self, index, access->wave);
  if (in_bitmap)
    return change_bitmap(self, access);
  if (indexes(self, access, phase->device_phases, sizeof(uint32_t), &index))
    return flip_phase(self, index, access->wave);
  if (indexes(self, access, phase->headers, sizeof(hc_phase_header), &index))
    return packet_require_held(self, index, access->wave, "writes to the header of");
  return listener_fail(self, "wave %" PRIu64 " writes to a word that only the host may change",
                       access->wave);
}

static sim_purpose purpose(const listener *self, const sim_access *access) {
  const phase_state *phase = &self->phase;
  uint64_t index;
  // A load from the bitmap is only a guess, which an atomic then tests.
  if (access->kind == SIM_ATOMIC && access_within(access, phase->occupied, bitmap_bytes(self)))
    return access->after < access->before
               ? (sim_purpose){SIM_ROLE_PUBLISH, SIM_DEVICE, "the return of a packet"}
               : (sim_purpose){SIM_ROLE_FLAG, SIM_DEVICE, "the taking of a packet"};
  if (indexes(self, access, phase->host_phases, sizeof(uint32_t), &index))
    return packet_poll_purpose(self, index, access->wave);
  if (!indexes(self, access, phase->device_phases, sizeof(uint32_t), &index))
    return (sim_purpose){0};
  return access_writes(access)
             ? (sim_purpose){SIM_ROLE_PUBLISH, SIM_SYSTEM, "the sending of a packet"}
             : (sim_purpose){SIM_ROLE_FLAG, SIM_DEVICE, "the read of the device's phase"};
}

static void start_scan(phase_state *phase, unsigned limit) {
  phase->next = phase->next_limit = 0;
  phase->limit = limit;
}

static void wake(listener *self, bool new_value) {
  (void)new_value;
  start_scan(&self->phase, self->options.packet_count);
}

// As AMD's host does, it scans only up to the last packet that it served. It looks at all again once
// such a scan finds nothing, and sleeps when that finds nothing either. The library of host=own
// always looks at all.
static unsigned limit_after_scan(const listener *self) {
  const phase_state *phase = &self->phase;
  unsigned all = self->options.packet_count;
  if (phase->next_limit)
    return self->options.is_own ? all : phase->next_limit;
  return phase->limit < all ? all : 0;
}

// A packet a step.
static sim_host_state serve(listener *self) {
  phase_state *phase = &self->phase;
  if (phase->limit && phase->next == phase->limit)
    start_scan(phase, limit_after_scan(self));
  if (!phase->limit)
    return SIM_HOST_IDLE;
  if (!self->unnoticed)
    phase->next = phase->limit;
  while (phase->next < phase->limit) {
    unsigned index = phase->next++;
    if (self->packets[index].state != PACKET_SENT)
      continue;
    const hc_phase_header *header = &phase->headers[index];
    if (!packet_serve(self, index, header->service, header->active_mask))
      return SIM_HOST_STOP;
    phase->host_phases[index] ^= 1;
    phase->next_limit = index + 1;
    --self->unnoticed;
    break;
  }
  return SIM_HOST_PROGRESSED;
}

const protocol phase_protocol = {create, observe, purpose, serve, wake};
