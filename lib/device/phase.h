// The phase protocol: a bitmap says which packets waves hold, and the host owns a packet while
// its two phases differ. One lane calls these for its wave.
#ifndef HCPRINTF_DEVICE_PHASE_H
#define HCPRINTF_DEVICE_PHASE_H

#include "wave.h"

#include <hcprintf/abi.h>

// The bitmap is in the device's own memory. Unless told so, newer Clangs make each atomic on it a
// loop of swaps.
#if __has_attribute(atomic)
#define IN_DEVICE_MEMORY __attribute__((atomic(no_remote_memory)))
#else
#define IN_DEVICE_MEMORY
#endif

static inline const CONSTANT hc_phase_buffer *phase_layout(uint64_t buffer) {
  return (const CONSTANT hc_phase_buffer *)buffer;
}

static inline GLOBAL uint32_t *element(uint64_t array, uint32_t index) {
  return at(array, index * (uint32_t)sizeof(uint32_t));
}

// Only the wave that holds the packet changes it.
static inline uint32_t device_phase(uint64_t buffer, uint32_t index) {
  return __atomic_load_n(element(phase_layout(buffer)->device_phases, index), __ATOMIC_RELAXED);
}

// Returns the bitmap's word as it was.
static inline uint32_t claim(uint64_t buffer, uint32_t index) {
  // Acquire: pairs with the last holder's release.
  IN_DEVICE_MEMORY {
    return __scoped_atomic_fetch_or(element(phase_layout(buffer)->occupied, index / 32),
                                    1U << index % 32, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_DEVICE);
  }
}

static inline void phase_give_back(uint64_t buffer, uint32_t index) {
  // Release: the wave has read its replies before the next holder writes over them.
  IN_DEVICE_MEMORY {
    __scoped_atomic_fetch_and(element(phase_layout(buffer)->occupied, index / 32),
                              ~(1U << index % 32), __ATOMIC_RELEASE, __MEMORY_SCOPE_DEVICE);
  }
}

static inline bool is_with_host(uint64_t buffer, uint32_t index) {
  uint32_t device = device_phase(buffer, index);
  // Acquire: the host has finished with the packet before the wave fills it.
  GLOBAL uint32_t *host = element(phase_layout(buffer)->host_phases, index);
  return uniform32(device ^ __atomic_load_n(host, __ATOMIC_ACQUIRE));
}

static inline uint32_t phase_take(uint64_t buffer) {
  uint32_t next = 0;
  uint32_t index;
  uint32_t is_busy;
  do {
    back_off();
    index = next < phase_layout(buffer)->packet_count ? next : 0;
    uint32_t held_from_here = uniform32(claim(buffer, index)) >> index % 32;
    is_busy = held_from_here & 1;
    if (!is_busy && is_with_host(buffer, index)) {
      phase_give_back(buffer, index);
      is_busy = true;
    }
    next = index + (uint32_t)__builtin_ctzll(~(uint64_t)(held_from_here | 1));
  } while (is_busy);
  return index;
}

static inline void phase_submit(uint64_t buffer, uint64_t header, uint32_t index, uint64_t lanes,
                                uint32_t phase) {
  GLOBAL hc_phase_header *fields = at(header, 0);
  fields->active_mask = lanes;
  fields->service = in_vector32(HC_SERVICE_PRINTF);
  // Release: hands the packet to the host.
  __atomic_store_n(element(phase_layout(buffer)->device_phases, index), phase, __ATOMIC_RELEASE);
}

#endif
