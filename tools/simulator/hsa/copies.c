// The copy engines: one towards the host and one towards the GPU, each a thread that keeps order.
#include "simulator/hsa/library.h"

#include <stdlib.h>
#include <sys/queue.h>

typedef struct engine {
  STAILQ_HEAD(, copy) waiting; // Guarded by the lock of wait_until and announce.
  struct copy *current;
} engine;

// A box of bytes. A plain copy has one row.
typedef struct copy {
  engine *engine;
  hsa_pitched_ptr_t to, from;
  size_t width, height, depth;
  hsa_signal_t completion;
  STAILQ_ENTRY(copy) link;
  uint32_t dependency_count;
  hsa_signal_t dependencies[];
} copy;

static engine engines[COPY_ENGINES];

static void add_copy(void *entry) {
  copy *self = entry;
  STAILQ_INSERT_TAIL(&self->engine->waiting, self, link);
}

static bool take_copy(void *argument) {
  engine *self = argument;
  self->current = STAILQ_FIRST(&self->waiting);
  if (self->current)
    STAILQ_REMOVE_HEAD(&self->waiting, link);
  return self->current;
}

static char *locate(const hsa_pitched_ptr_t *box, size_t x, size_t y, size_t z) {
  return (char *)box->base + x + y * box->pitch + z * box->slice;
}

static void perform(const copy *self) {
  for (uint32_t i = 0; i < self->dependency_count; ++i)
    signal_await_zero(self->dependencies[i]);
  uint64_t start = ticks_now();
  for (size_t z = 0; z < self->depth; ++z)
    for (size_t y = 0; y < self->height; ++y)
      memmove(locate(&self->to, 0, y, z), locate(&self->from, 0, y, z), self->width);
  signal_complete(self->completion, start);
}

static void *serve_copies(void *argument) {
  engine *self = argument;
  while (wait_until(take_copy, self, NO_DEADLINE)) {
    perform(self->current);
    free(self->current);
  }
  return NULL;
}

static void start_engines(void) {
  for (engine *self = engines; self < engines + COPY_ENGINES; ++self) {
    STAILQ_INIT(&self->waiting);
    start_worker(serve_copies, self);
  }
}

static hsa_status_t submit(const copy *request, bool to_host, const hsa_signal_t *dependencies) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, start_engines);
  copy *self = new_record(sizeof *self + request->dependency_count * sizeof *dependencies);
  *self = *request;
  self->engine = &engines[to_host];
  for (uint32_t i = 0; i < request->dependency_count; ++i)
    self->dependencies[i] = dependencies[i];
  announce(add_copy, self);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_memory_async_copy(void *dst, hsa_agent_t dst_agent, const void *src,
                                       hsa_agent_t src_agent, size_t size, uint32_t num_dep_signals,
                                       const hsa_signal_t *dep_signals,
                                       hsa_signal_t completion_signal) {
  copy request = {.to.base = dst,
                  .from.base = (void *)src,
                  .width = size,
                  .height = 1,
                  .depth = 1,
                  .completion = completion_signal,
                  .dependency_count = num_dep_signals};
  return submit(&request, dst_agent.handle == AGENT_CPU, dep_signals);
}

static hsa_pitched_ptr_t offset_box(const hsa_pitched_ptr_t *box, const hsa_dim3_t *offset) {
  return (hsa_pitched_ptr_t){locate(box, offset->x, offset->y, offset->z), box->pitch, box->slice};
}

hsa_status_t
hsa_amd_memory_async_copy_rect(const hsa_pitched_ptr_t *dst, const hsa_dim3_t *dst_offset,
                               const hsa_pitched_ptr_t *src, const hsa_dim3_t *src_offset,
                               const hsa_dim3_t *range, hsa_agent_t copy_agent,
                               hsa_amd_copy_direction_t dir, uint32_t num_dep_signals,
                               const hsa_signal_t *dep_signals, hsa_signal_t completion_signal) {
  copy request = {.to = offset_box(dst, dst_offset),
                  .from = offset_box(src, src_offset),
                  .width = range->x,
                  .height = range->y,
                  .depth = range->z,
                  .completion = completion_signal,
                  .dependency_count = num_dep_signals};
  return submit(&request, dir == hsaDeviceToHost || dir == hsaHostToHost, dep_signals);
}

// This and the next are newer than HSA 5.2's headers. The direction decides the engine.
hsa_status_t hsa_amd_memory_async_copy_on_engine(void *dst, hsa_agent_t dst_agent, const void *src,
                                                 hsa_agent_t src_agent, size_t size,
                                                 uint32_t num_dep_signals,
                                                 const hsa_signal_t *dep_signals,
                                                 hsa_signal_t completion_signal, uint32_t engine_id,
                                                 bool force_copy_on_sdma) {
  return hsa_amd_memory_async_copy(dst, dst_agent, src, src_agent, size, num_dep_signals,
                                   dep_signals, completion_signal);
}

hsa_status_t hsa_amd_memory_copy_engine_status(hsa_agent_t dst_agent, hsa_agent_t src_agent,
                                               uint32_t *engine_ids_mask) {
  *engine_ids_mask = 1U << (dst_agent.handle == AGENT_CPU);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_memory_copy(void *dst, const void *src, size_t size) {
  memmove(dst, src, size);
  return HSA_STATUS_SUCCESS;
}
