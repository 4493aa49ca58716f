// The phase protocol: a bitmap says which packets waves hold, and the host owns a packet while
// its two phases differ. One lane calls these for its wave, except where a comment says otherwise.
#ifndef HCPRINTF_DEVICE_PHASE_H
#define HCPRINTF_DEVICE_PHASE_H

#include "wave.h"

#include <hcprintf/abi.h>

static inline const CONSTANT hc_phase_buffer *phase_layout(uint64_t buffer) {
  return (const CONSTANT hc_phase_buffer *)buffer;
}

static inline GLOBAL uint32_t *element(uint64_t array, uint32_t index) {
  return (GLOBAL uint32_t *)(array + index * (uint32_t)sizeof(uint32_t));
}

// Only the wave that holds the packet changes it.
static inline uint32_t device_phase(uint64_t buffer, uint32_t index) {
  return __atomic_load_n(element(phase_layout(buffer)->device_phases, index), __ATOMIC_RELAXED);
}

// For every lane when it waits for a reply, so that each one's reads come after its own acquire.
static inline bool phase_is_answered(uint64_t buffer, uint32_t index) {
  uint32_t device = device_phase(buffer, index);
  GLOBAL uint32_t *host = element(phase_layout(buffer)->host_phases, index);
  return uniform32(device ^ __atomic_load_n(host, __ATOMIC_ACQUIRE)) == 0;
}

static inline void phase_give_back(uint64_t buffer, uint32_t index) {
  // Release: the wave has read its replies before the next holder writes over them.
  __scoped_atomic_fetch_and(element(phase_layout(buffer)->occupied, index / 32),
                            ~(1U << index % 32), __ATOMIC_RELEASE, __MEMORY_SCOPE_DEVICE);
}

static inline uint32_t phase_take(uint64_t buffer) {
  for (uint32_t index = 0;; back_off()) {
    // Acquire: pairs with the last holder's release.
    uint32_t held =
        __scoped_atomic_fetch_or(element(phase_layout(buffer)->occupied, index / 32),
                                 1U << index % 32, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_DEVICE);
    uint64_t held_from_here = uniform32(held) >> index % 32;
    if (!(held_from_here & 1)) {
      if (phase_is_answered(buffer, index))
        return index;
      phase_give_back(buffer, index);
    }
    index += (uint32_t)__builtin_ctzll(~(held_from_here | 1));
    if (index >= phase_layout(buffer)->packet_count)
      index = 0;
  }
}

static inline void phase_submit(uint64_t buffer, uint32_t index, uint64_t lanes) {
  uint32_t offset = index * (uint32_t)sizeof(hc_phase_header);
  GLOBAL hc_phase_header *header =
      (GLOBAL hc_phase_header *)(phase_layout(buffer)->headers + offset);
  header->active_mask = lanes;
  header->service = HC_SERVICE_PRINTF;
  // Release: hands the packet to the host.
  __atomic_store_n(element(phase_layout(buffer)->device_phases, index),
                   device_phase(buffer, index) ^ 1, __ATOMIC_RELEASE);
}

#endif
