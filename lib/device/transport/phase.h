// The phase protocol: a bitmap says which packets waves hold, and the host owns a packet while
// its two phases differ. One lane calls these for its wave.
#ifndef HCPRINTF_DEVICE_PHASE_H
#define HCPRINTF_DEVICE_PHASE_H

#include "device/transport/buffer.h"
#include "device/transport/order.h"
#include "device/transport/queue.h"

static inline uint32_t element_offset(uint32_t index) { return index * (uint32_t)sizeof(uint32_t); }

static inline GLOBAL uint32_t *bitmap_word(buffer b, uint32_t index) {
  return at(phase_layout(b)->occupied, element_offset(index / 32));
}

// Returns the bitmap's word as it was.
static inline uint32_t claim(buffer b, uint32_t index) {
  // Acquire: pairs with the last holder's release.
  IN_DEVICE_MEMORY {
    return __scoped_atomic_fetch_or(bitmap_word(b, index), 1U << index % 32, __ATOMIC_ACQUIRE,
                                    __MEMORY_SCOPE_DEVICE);
  }
}

static inline void phase_close(buffer b, uint32_t index) {
  // Release: the wave has read its replies before the next holder writes over them.
  IN_DEVICE_MEMORY {
    __scoped_atomic_fetch_and(bitmap_word(b, index), ~(1U << index % 32), __ATOMIC_RELEASE,
                              __MEMORY_SCOPE_DEVICE);
  }
}

// Nonzero while the host owns the packet.
static inline uint32_t is_with_host(buffer b, uint32_t index, int order) {
  uint32_t offset = in_vector32(element_offset(index));
  GLOBAL uint32_t *device = at_shared(phase_layout(b)->device_phases, offset);
  GLOBAL uint32_t *host = at_shared(phase_layout(b)->host_phases, offset);
  return __atomic_load_n(device, __ATOMIC_RELAXED) ^ __atomic_load_n(host, order);
}

// Each call gives an index far from those of the calls just before it.
static inline uint32_t scattered_index(buffer b, uint32_t count) {
  const uint32_t golden_ratio = 0x9e3779b9; // Its fraction, in 32 bits.
  uint32_t fraction = count_up(&own_state_at(b.own, 0)->lost_claims) * golden_ratio;
  return (uint32_t)((uint64_t)fraction * count >> 32);
}

// Each try shows where the next clear bit is. But all waves
// start at packet 0, and would meet again there, so those that find it held scatter.
static inline uint32_t phase_open(buffer b) {
  uint32_t count = uniform32(phase_layout(b)->packet_count);
  uint32_t next = 0;
  uint32_t index;
  uint32_t held; // How many packets in a row, from `index` on.
  do {
    back_off();
    index = next < count ? next : scattered_index(b, count);
    held = (uint32_t)__builtin_ctzll(~(uint64_t)(uniform32(claim(b, index)) >> index % 32));
    if (!held) {
      // Acquire: the host has finished with the packet before the wave fills it.
      held = uniform32(is_with_host(b, index, __ATOMIC_ACQUIRE));
      if (held)
        phase_close(b, index);
      held = in_scalar32(held);
    }
    next = index ? index + held : count; // Past the end, it scatters.
  } while (held);
  return index;
}

static inline request phase_send(buffer b, uint32_t index, uint64_t lanes) {
  GLOBAL hc_phase_header *fields =
      at(phase_layout(b)->headers, index * (uint32_t)sizeof(hc_phase_header));
  uint32_t service = in_vector32(HC_SERVICE_PRINTF);
  fields->active_mask = lanes;
  fields->service = service;
  end_step();
  uint32_t offset = in_vector32(element_offset(index));
  GLOBAL uint32_t *own = at_shared(phase_layout(b)->device_phases, offset);
  uint32_t phase = uniform32(__atomic_load_n(own, __ATOMIC_RELAXED)) ^ 1;
  // Release: the host that sees the new phase finds the header and the slots filled.
  release_to_host();
  __atomic_store_n(own, phase, __ATOMIC_RELAXED);
  end_step();
  // The host scans again after it has answered packet 0, which every wave tries first. Packet 0
  // itself follows none.
  int32_t first_waits = hc_setting_own_host() ? 0 : (int32_t)is_with_host(b, 0, __ATOMIC_RELAXED);
  return (request){phase_layout(b)->host_phases, offset, phase,
                   (uint32_t)smaller(first_waits, (int32_t)index)};
}

#endif
