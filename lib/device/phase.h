// The phase protocol: a bitmap says which packets waves hold, and the host owns a packet while
// its two phases differ. One lane calls these for its wave.
#ifndef HCPRINTF_DEVICE_PHASE_H
#define HCPRINTF_DEVICE_PHASE_H

#include "buffer.h"
#include "queue.h"

static inline GLOBAL uint32_t *element(uint64_t array, uint32_t index) {
  return at(array, index * (uint32_t)sizeof(uint32_t));
}

// Returns the bitmap's word as it was.
static inline uint32_t claim(buffer b, uint32_t index) {
  // Acquire: pairs with the last holder's release.
  IN_DEVICE_MEMORY {
    return __scoped_atomic_fetch_or(element(phase_layout(b)->occupied, index / 32),
                                    1U << index % 32, __ATOMIC_ACQUIRE, __MEMORY_SCOPE_DEVICE);
  }
}

static inline void phase_give_back(buffer b, uint32_t index) {
  // Release: the wave has read its replies before the next holder writes over them.
  IN_DEVICE_MEMORY {
    __scoped_atomic_fetch_and(element(phase_layout(b)->occupied, index / 32), ~(1U << index % 32),
                              __ATOMIC_RELEASE, __MEMORY_SCOPE_DEVICE);
  }
}

// They differ while the host owns the packet.
typedef struct phases {
  uint32_t device, host;
} phases;

static inline phases read_phases(buffer b, uint32_t index, int host_order) {
  uint32_t offset = in_vector32(index * (uint32_t)sizeof(uint32_t));
  GLOBAL uint32_t *device =
      (GLOBAL uint32_t *)((GLOBAL char *)phase_layout(b)->device_phases + offset);
  GLOBAL uint32_t *host = (GLOBAL uint32_t *)((GLOBAL char *)phase_layout(b)->host_phases + offset);
  return (phases){__atomic_load_n(device, __ATOMIC_RELAXED), __atomic_load_n(host, host_order)};
}

static inline bool is_with_host(buffer b, uint32_t index) {
  // Acquire: the host has finished with the packet before the wave fills it.
  phases now = read_phases(b, index, __ATOMIC_ACQUIRE);
  return uniform32(now.device ^ now.host);
}

// Each call gives an index far from those of the calls just before it.
static inline uint32_t scattered_index(uint32_t count) {
  const uint32_t golden_ratio = 0x9e3779b9; // Its fraction, in 32 bits.
  return (uint32_t)((uint64_t)(count_up(QUEUE(lost_claims)) * golden_ratio) * count >> 32);
}

// From the free packets to the wave. Each try shows where the next clear bit is. But all waves
// start at packet 0, and would meet again there, so those that find it held scatter.
static inline uint32_t phase_take(buffer b) {
  uint32_t count = uniform32(phase_layout(b)->packet_count);
  uint32_t next = 0;
  uint32_t index;
  uint32_t held_from_here;
  do {
    back_off();
    index = next < count ? next : 0;
    held_from_here = uniform32(claim(b, index)) >> index % 32;
    if (!uniform32(held_from_here & 1) && is_with_host(b, index)) {
      phase_give_back(b, index);
      held_from_here = 1;
    }
    next = index + (uint32_t)__builtin_ctzll(~(uint64_t)held_from_here);
    if ((held_from_here & 1) > index) // Packet 0 is held.
      next = scattered_index(count);
  } while (held_from_here & 1);
  return index;
}

static inline uint64_t host_phase(buffer b, uint32_t index) {
  return phase_layout(b)->host_phases + index * (uint32_t)sizeof(uint32_t);
}

// From the wave to the host. Returns the phase that the host will answer with.
static inline uint32_t phase_hand_to_host(buffer b, uint32_t index, uint64_t lanes) {
  GLOBAL uint32_t *own = element(phase_layout(b)->device_phases, index);
  uint32_t phase = uniform32(__atomic_load_n(own, __ATOMIC_RELAXED)) ^ 1;
  end_step();
  GLOBAL hc_phase_header *fields =
      at(phase_layout(b)->headers, index * (uint32_t)sizeof(hc_phase_header));
  fields->active_mask = lanes;
  fields->service = in_vector32(HC_SERVICE_PRINTF);
  // Release: the host that sees the new phase finds the header and the slots filled.
  release_to_host();
  __atomic_store_n(own, phase, __ATOMIC_RELAXED);
  return phase;
}

// Whether the host has yet to answer the request that this code object sent last. The host scans
// again after each answer, and so will find this one too. A request is named by its packet and its
// phase, so that two waves do not each take the other's for the earlier one.
static inline bool phase_follows_another(buffer b, uint32_t index, uint32_t phase) {
  uint32_t last;
  end_step();
  IN_DEVICE_MEMORY {
    last = uniform32(__scoped_atomic_exchange_n((GLOBAL uint32_t *)at(QUEUE(last_request), 0),
                                                in_vector32(index << 1 | phase), __ATOMIC_RELAXED,
                                                __MEMORY_SCOPE_DEVICE));
  }
  // It may have been a packet of another buffer.
  phases other =
      read_phases(b, last >> 1 < phase_layout(b)->packet_count ? last >> 1 : 0, __ATOMIC_RELAXED);
  return uniform32((other.device ^ other.host) & (other.host ^ last) & 1);
}

#endif
