// AQL queues. Each has a thread that takes its packets in order, so queues run side by side.
#include "simulator/hsa/library.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

typedef union packet {
  uint16_t header;
  hsa_kernel_dispatch_packet_t dispatch;
  hsa_barrier_and_packet_t barrier;
  hsa_amd_barrier_value_packet_t barrier_value;
} packet;

typedef struct queue_record {
  hsa_queue_t public;
  _Atomic uint64_t read_index, write_index;
  _Atomic bool closing;
  void (*on_error)(hsa_status_t status, hsa_queue_t *source, void *data);
  void *error_data;
  worker server;
  _Alignas(sizeof(packet)) packet ring[];
} queue_record;

static queue_record *record_of(const hsa_queue_t *queue) { return (queue_record *)queue; }

static packet *next_packet(queue_record *self) {
  return &self->ring[self->read_index % self->public.size];
}

static hsa_packet_type_t type_of(const packet *entry) {
  return __atomic_load_n(&entry->header, __ATOMIC_ACQUIRE) &
         ((1 << HSA_PACKET_HEADER_WIDTH_TYPE) - 1);
}

static bool has_work(void *argument) {
  queue_record *self = argument;
  return self->closing || type_of(next_packet(self)) != HSA_PACKET_TYPE_INVALID;
}

static hsa_status_t await_signals(const hsa_barrier_and_packet_t *barrier) {
  for (size_t i = 0; i < sizeof barrier->dep_signal / sizeof *barrier->dep_signal; ++i)
    signal_await_zero(barrier->dep_signal[i]);
  return HSA_STATUS_SUCCESS;
}

static hsa_status_t await_value(const hsa_amd_barrier_value_packet_t *barrier) {
  signal_test test = {.signal = barrier->signal,
                      .condition = barrier->cond,
                      .operand = barrier->value,
                      .ignored_bits = ~barrier->mask};
  // The program may write this value through a plain pointer, which wakes nobody.
  while (test.signal.handle &&
         !wait_until(signal_passes, &test, ticks_now() + TICKS_PER_SECOND / 1000))
    continue;
  return HSA_STATUS_SUCCESS;
}

static hsa_status_t execute(const packet *entry, uint64_t index) {
  hsa_packet_type_t type = type_of(entry);
  if (type == HSA_PACKET_TYPE_KERNEL_DISPATCH)
    return dispatch_kernel(&entry->dispatch, index);
  if (type == HSA_PACKET_TYPE_BARRIER_AND)
    return await_signals(&entry->barrier);
  if (type == HSA_PACKET_TYPE_VENDOR_SPECIFIC &&
      entry->barrier_value.header.AmdFormat == HSA_AMD_PACKET_TYPE_BARRIER_VALUE)
    return await_value(&entry->barrier_value);
  report_error("the simulator's HSA library cannot execute a packet with header %#x",
               entry->header);
  return HSA_STATUS_ERROR_INVALID_PACKET_FORMAT;
}

// HIP's callback aborts, as it does on a GPU. Were it to return, the program would wait for ever.
static _Noreturn void fail(queue_record *self, hsa_status_t status) {
  dispatch_print_statistics();
  if (self->on_error)
    self->on_error(status, &self->public, self->error_data);
  _exit(EXIT_FAILURE);
}

static void *serve_queue(void *argument) {
  queue_record *self = argument;
  while (wait_until(has_work, self, NO_DEADLINE) && !self->closing) {
    packet *entry = next_packet(self);
    uint64_t start = ticks_now();
    hsa_status_t status = execute(entry, self->read_index);
    if (status != HSA_STATUS_SUCCESS)
      fail(self, status);
    // Every kind of packet has it in the same place.
    hsa_signal_t completion = entry->dispatch.completion_signal;
    __atomic_store_n(&entry->header, HSA_PACKET_TYPE_INVALID, __ATOMIC_RELEASE);
    ++self->read_index;
    signal_complete(completion, start);
  }
  return NULL;
}

hsa_status_t
hsa_queue_create(hsa_agent_t agent, uint32_t size, hsa_queue_type32_t type,
                 void (*callback)(hsa_status_t status, hsa_queue_t *source, void *data), void *data,
                 uint32_t private_segment_size, uint32_t group_segment_size, hsa_queue_t **queue) {
  THROUGH_WRAPPER(hsa_queue_create, agent, size, type, callback, data, private_segment_size,
                  group_segment_size, queue);
  static _Atomic uint64_t next_id;
  queue_record *self = new_record(sizeof *self + size * sizeof *self->ring);
  self->public = (hsa_queue_t){.type = type,
                               .features = HSA_QUEUE_FEATURE_KERNEL_DISPATCH,
                               .base_address = self->ring,
                               .size = size,
                               .id = next_id++};
  hsa_signal_create(0, 0, NULL, &self->public.doorbell_signal);
  for (uint32_t i = 0; i < size; ++i)
    self->ring[i].header = HSA_PACKET_TYPE_INVALID;
  self->on_error = callback;
  self->error_data = data;
  self->server = start_worker(serve_queue, self);
  *queue = &self->public;
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_queue_destroy(hsa_queue_t *queue) {
  queue_record *self = record_of(queue);
  self->closing = true;
  announce(NULL, NULL);
  join_worker(self->server);
  hsa_signal_destroy(queue->doorbell_signal);
  free(self);
  return HSA_STATUS_SUCCESS;
}

uint64_t hsa_queue_add_write_index_screlease(const hsa_queue_t *queue, uint64_t value) {
  return atomic_fetch_add(&record_of(queue)->write_index, value);
}

uint64_t hsa_queue_load_write_index_relaxed(const hsa_queue_t *queue) {
  return record_of(queue)->write_index;
}

uint64_t hsa_queue_load_read_index_scacquire(const hsa_queue_t *queue) {
  return record_of(queue)->read_index;
}

uint64_t hsa_queue_load_read_index_relaxed(const hsa_queue_t *queue) {
  return record_of(queue)->read_index;
}

// A priority is a hint, and the host's scheduler runs the queues.
hsa_status_t hsa_amd_queue_set_priority(hsa_queue_t *queue, hsa_amd_queue_priority_t priority) {
  return HSA_STATUS_SUCCESS;
}
