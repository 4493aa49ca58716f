// The stack protocol. Each change of a stack's top is judged as it happens.
#include "simulator/listener/state.h"

#include <stdlib.h>

static uint64_t index_of(const listener *self, uint64_t entry) {
  return entry & self->stack.buffer->index_mask;
}

// An entry is never 0, which is the empty stack.
static uint64_t add_to_tag(const listener *self, uint64_t entry, uint64_t count) {
  uint64_t unit = self->stack.buffer->index_mask + 1;
  uint64_t sum = entry + count * unit;
  return sum ? sum : unit;
}

static void *create(listener *self) {
  stack_state *stack = &self->stack;
  unsigned count = self->options.packet_count;
  stack->buffer = memory_allocate(self->memory, sizeof *stack->buffer, MEMORY_WATCHED);
  stack->headers = memory_allocate(self->memory, count * sizeof *stack->headers, MEMORY_WATCHED);
  stack->free_entries = calloc(count, sizeof *stack->free_entries);
  if (!stack->buffer || !stack->headers || !stack->free_entries)
    return NULL;
  *stack->buffer = (hc_stack_buffer){.headers = (uintptr_t)stack->headers,
                                     .payloads = (uintptr_t)self->payloads,
                                     .doorbell = (uintptr_t)self->doorbell.signal,
                                     .index_mask = UINT64_MAX >> __builtin_clzll(count - 1)};
  for (unsigned i = 0; i < count; ++i) {
    stack->headers[i].next = stack->buffer->free_top;
    stack->buffer->free_top = stack->free_entries[i] = add_to_tag(self, i, self->options.first_tag);
  }
  stack->free_count = count;
  return stack->buffer;
}

static bool require_linked(listener *self, const sim_access *push, const char *name) {
  return self->stack.headers[index_of(self, push->after)].next == push->before ||
         listener_fail(self,
                       "lost packet: wave %" PRIu64 " pushes on the %s stack without linking to "
                       "its old top",
                       push->wave, name);
}

static bool pop_free(listener *self, const sim_access *access) {
  uint64_t index = index_of(self, access->before);
  --self->stack.free_count;
  self->packets[index].entry = access->before;
  return packet_take(self, index, access->wave);
}

static bool push_free(listener *self, const sim_access *access) {
  uint64_t index = index_of(self, access->after);
  if (!packet_give_back(self, index, access->wave) || !require_linked(self, access, "free"))
    return false;
  uint64_t popped = self->packets[index].entry;
  if (access->after != add_to_tag(self, popped, 1))
    return listener_fail(self,
                         "tag not incremented: wave %" PRIu64 " popped entry %#" PRIx64
                         " and gives back %#" PRIx64,
                         access->wave, popped, access->after);
  self->stats.tag_wraps += access->after < popped;
  self->stack.free_entries[self->stack.free_count++] = access->after;
  self->stack.headers[index] = (hc_stack_header){.next = access->before};
  return true;
}

static bool change_free_top(listener *self, const sim_access *access) {
  const stack_state *stack = &self->stack;
  uint64_t second = stack->free_count > 1 ? stack->free_entries[stack->free_count - 2] : 0;
  if (stack->free_count && access->after == second)
    return pop_free(self, access);
  if (packet_of_wave(self, access->wave))
    return push_free(self, access);
  return listener_fail(self,
                       "wave %" PRIu64 " holds no packet and sets the free stack's top to %#" PRIx64
                       ": a pop went wrong, or a packet is given back twice",
                       access->wave, access->after);
}

static bool push_ready(listener *self, const sim_access *access) {
  uint64_t index = index_of(self, access->after);
  if (!access->after)
    return listener_fail(self, "lost packet: wave %" PRIu64 " empties the ready stack",
                         access->wave);
  if (!packet_send(self, index, access->wave) || !require_linked(self, access, "ready"))
    return false;
  uint32_t control = self->stack.headers[index].control;
  return control == HC_CONTROL_READY ||
         listener_fail(self, "wave %" PRIu64 " sends a packet whose control word is %#x, not %d",
                       access->wave, control, HC_CONTROL_READY);
}

static uint64_t header_index(const listener *self, const sim_access *access) {
  return (access->address - (uintptr_t)self->stack.headers) / sizeof(hc_stack_header);
}

static bool covers(const sim_access *access, const void *field) {
  return (uintptr_t)field - access->address < access->size;
}

static bool observe_header(listener *self, const sim_access *access) {
  uint64_t index = header_index(self, access);
  if (access_writes(access))
    return packet_require_held(self, index, access->wave, "writes to the header of");
  return !covers(access, &self->stack.headers[index].control) ||
         packet_poll(self, index, access->wave);
}

static bool swaps(const sim_access *access, const uint64_t *top) {
  return access->kind == SIM_ATOMIC && access->address == (uintptr_t)top &&
         access->size == sizeof *top;
}

static bool observe(listener *self, const sim_access *access) {
  const hc_stack_buffer *buffer = self->stack.buffer;
  if (!access_within(access, buffer, sizeof *buffer))
    return observe_header(self, access);
  if (!access_writes(access))
    return true;
  if (swaps(access, &buffer->free_top))
    return change_free_top(self, access);
  if (swaps(access, &buffer->ready_top))
    return push_ready(self, access);
  return listener_fail(self,
                       "wave %" PRIu64 " writes to offset %" PRIu64 " of the hostcall buffer; only "
                       "an atomic on a stack's top may",
                       access->wave, access->address - (uintptr_t)buffer);
}

static sim_purpose header_purpose(const listener *self, const sim_access *access) {
  uint64_t index = header_index(self, access);
  if (access_writes(access))
    return (sim_purpose){0};
  if (covers(access, &self->stack.headers[index].control))
    return packet_poll_purpose(self, index, access->wave);
  return (sim_purpose){SIM_ROLE_FLAG, SIM_SYSTEM, "the read of a packet's header"};
}

static sim_purpose purpose(const listener *self, const sim_access *access) {
  const hc_stack_buffer *buffer = self->stack.buffer;
  if (!access_within(access, buffer, sizeof *buffer))
    return header_purpose(self, access);
  // A wide load of the fields that never change may take the tops along.
  bool ready = access->address == (uintptr_t)&buffer->ready_top;
  if (access->size != sizeof buffer->free_top ||
      (!ready && access->address != (uintptr_t)&buffer->free_top))
    return (sim_purpose){0};
  if (!access_writes(access))
    return (sim_purpose){SIM_ROLE_FLAG, SIM_SYSTEM, "the read of a stack's top"};
  if (ready)
    return (sim_purpose){SIM_ROLE_PUBLISH, SIM_SYSTEM, "the sending of a packet"};
  if (packet_of_wave(self, access->wave))
    return (sim_purpose){SIM_ROLE_PUBLISH, SIM_SYSTEM, "the return of a packet"};
  return (sim_purpose){SIM_ROLE_FLAG, SIM_SYSTEM, "the taking of a packet"};
}

// Takes the whole ready stack, once for each new value of the signal that it sees.
static void wake(listener *self, bool new_value) {
  if (!new_value)
    return;
  self->stack.batch = self->stack.buffer->ready_top;
  self->stack.buffer->ready_top = 0;
  self->unnoticed = 0;
}

// A packet a step, the latest first.
static sim_host_state serve(listener *self) {
  stack_state *stack = &self->stack;
  if (!stack->batch)
    return SIM_HOST_IDLE;
  uint64_t index = index_of(self, stack->batch);
  hc_stack_header *header = &stack->headers[index];
  stack->batch = header->next;
  if (!packet_serve(self, index, header->service, header->active_mask))
    return SIM_HOST_STOP;
  header->control &= ~(uint32_t)HC_CONTROL_READY;
  return SIM_HOST_PROGRESSED;
}

const protocol stack_protocol = {create, observe, purpose, serve, wake};
