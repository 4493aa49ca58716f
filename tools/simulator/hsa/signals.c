// Signals, and sleeping until one changes.
//
// As with the driver, a sleeper does not notice a value that a kernel changed until the kernel
// sends the interrupt, or the wait times out.
#include "simulator/hsa/library.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// All signals share one event. Its id fits the narrowest field that s_sendmsg has for it.
enum { EVENT_ID = 0x5a };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;

bool wait_until(bool (*ready)(void *), void *argument, uint64_t deadline) {
  struct timespec limit = {deadline / TICKS_PER_SECOND, deadline % TICKS_PER_SECOND};
  bool done, late = false;
  pthread_mutex_lock(&lock);
  for (done = ready(argument); !done && !late; done = ready(argument))
    late = pthread_cond_clockwait(&changed, &lock, CLOCK_MONOTONIC, &limit) != 0;
  pthread_mutex_unlock(&lock);
  return done;
}

void announce(void (*change)(void *), void *argument) {
  pthread_mutex_lock(&lock);
  if (change)
    change(argument);
  pthread_mutex_unlock(&lock);
  pthread_cond_broadcast(&changed);
}

bool signal_interrupt(uint32_t event_id) {
  announce(NULL, NULL);
  return event_id == EVENT_ID;
}

typedef struct signal_record {
  amd_signal_t signal;
  uint64_t mailbox;
} signal_record;

hsa_status_t hsa_signal_create(hsa_signal_value_t initial_value, uint32_t num_consumers,
                               const hsa_agent_t *consumers, hsa_signal_t *signal) {
  signal_record *record = new_record(sizeof *record);
  record->signal = (amd_signal_t){.kind = AMD_SIGNAL_KIND_USER,
                                  .value = initial_value,
                                  .event_mailbox_ptr = (uintptr_t)&record->mailbox,
                                  .event_id = EVENT_ID};
  signal->handle = (uintptr_t)record;
  region_add((sim_region){.range = {signal->handle, sizeof *record}, .shared = true}, 0, AGENT_CPU);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_signal_create(hsa_signal_value_t initial_value, uint32_t num_consumers,
                                   const hsa_agent_t *consumers, uint64_t attributes,
                                   hsa_signal_t *signal) {
  return hsa_signal_create(initial_value, num_consumers, consumers, signal);
}

hsa_status_t hsa_signal_destroy(hsa_signal_t signal) {
  region_remove(signal.handle);
  free(signal_of(signal));
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_signal_value_pointer(hsa_signal_t signal,
                                          volatile hsa_signal_value_t **value_ptr) {
  *value_ptr = &signal_of(signal)->value;
  return HSA_STATUS_SUCCESS;
}

hsa_signal_value_t hsa_signal_load_relaxed(hsa_signal_t signal) {
  return __atomic_load_n(&signal_of(signal)->value, __ATOMIC_ACQUIRE);
}

void hsa_signal_silent_store_relaxed(hsa_signal_t signal, hsa_signal_value_t value) {
  __atomic_store_n(&signal_of(signal)->value, value, __ATOMIC_RELEASE);
}

void hsa_signal_store_screlease(hsa_signal_t signal, hsa_signal_value_t value) {
  hsa_signal_silent_store_relaxed(signal, value);
  announce(NULL, NULL);
}

void hsa_signal_store_relaxed(hsa_signal_t signal, hsa_signal_value_t value) {
  hsa_signal_store_screlease(signal, value);
}

void hsa_signal_add_relaxed(hsa_signal_t signal, hsa_signal_value_t value) {
  __atomic_fetch_add(&signal_of(signal)->value, value, __ATOMIC_ACQ_REL);
  announce(NULL, NULL);
}

void hsa_signal_subtract_relaxed(hsa_signal_t signal, hsa_signal_value_t value) {
  hsa_signal_add_relaxed(signal, -value);
}

bool signal_passes(void *test) {
  signal_test *self = test;
  self->seen = hsa_signal_load_relaxed(self->signal);
  hsa_signal_value_t value = self->seen & ~self->ignored_bits;
  switch (self->condition) {
  case HSA_SIGNAL_CONDITION_EQ: return value == self->operand;
  case HSA_SIGNAL_CONDITION_NE: return value != self->operand;
  case HSA_SIGNAL_CONDITION_LT: return value < self->operand;
  default: return value >= self->operand;
  }
}

// HIP never flushes what a kernel prints, but its listener waits here whenever it has served the
// packets, and every few milliseconds. So a stream that another thread holds can wait for next time.
static void flush_output(void) {
  if (!settings.no_flush && ftrylockfile(stdout) == 0) {
    fflush(stdout);
    funlockfile(stdout);
  }
}

hsa_signal_value_t hsa_signal_wait_scacquire(hsa_signal_t signal, hsa_signal_condition_t condition,
                                             hsa_signal_value_t compare_value,
                                             uint64_t timeout_hint,
                                             hsa_wait_state_t wait_state_hint) {
  signal_test test = {.signal = signal, .condition = condition, .operand = compare_value};
  flush_output();
  uint64_t now = ticks_now();
  wait_until(signal_passes, &test,
             timeout_hint < NO_DEADLINE - now ? now + timeout_hint : NO_DEADLINE);
  return test.seen;
}

void signal_await_zero(hsa_signal_t signal) {
  if (signal.handle)
    hsa_signal_wait_scacquire(signal, HSA_SIGNAL_CONDITION_EQ, 0, UINT64_MAX,
                              HSA_WAIT_STATE_BLOCKED);
}

void signal_complete(hsa_signal_t signal, uint64_t start_ticks) {
  if (!signal.handle)
    return;
  signal_of(signal)->start_ts = start_ticks;
  signal_of(signal)->end_ts = ticks_now();
  hsa_signal_subtract_relaxed(signal, 1);
}

// Every completion is timed, so there is nothing to switch on.
hsa_status_t hsa_amd_profiling_set_profiler_enabled(hsa_queue_t *queue, int enable) {
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_profiling_async_copy_enable(bool enable) { return HSA_STATUS_SUCCESS; }

hsa_status_t hsa_amd_profiling_get_dispatch_time(hsa_agent_t agent, hsa_signal_t signal,
                                                 hsa_amd_profiling_dispatch_time_t *time) {
  time->start = signal_of(signal)->start_ts;
  time->end = signal_of(signal)->end_ts;
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_profiling_get_async_copy_time(hsa_signal_t signal,
                                                   hsa_amd_profiling_async_copy_time_t *time) {
  time->start = signal_of(signal)->start_ts;
  time->end = signal_of(signal)->end_ts;
  return HSA_STATUS_SUCCESS;
}
