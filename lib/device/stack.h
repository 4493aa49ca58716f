// The stack protocol: packets move between a free and a ready stack, both lock-free.
// One lane calls these for its wave.
#ifndef HCPRINTF_DEVICE_STACK_H
#define HCPRINTF_DEVICE_STACK_H

#include "wave.h"

#include <hcprintf/abi.h>

static inline uint32_t stack_header_offset(uint64_t entry, uint64_t index_mask) {
  return (uint32_t)(entry & index_mask) * (uint32_t)sizeof(hc_stack_header);
}

static inline uint64_t stack_take(uint64_t buffer, uint64_t headers, uint64_t index_mask) {
  uint64_t entry;
  uint64_t seen;
  do {
    back_off();
    GLOBAL uint64_t *top = &((GLOBAL hc_stack_buffer *)at(buffer, 0))->free_top;
    // Acquire, here and in the swap: the packet's last owner has written `next` and is done.
    entry = uniform64(__atomic_load_n(top, __ATOMIC_ACQUIRE));
    // If another wave takes the packet first, `next` is stale, and the tag fails the swap.
    GLOBAL hc_stack_header *header = at(headers, stack_header_offset(entry, index_mask));
    uint64_t next = __atomic_load_n(&header->next, __ATOMIC_RELAXED);
    // The host provides a packet for every wave. Should the stack be empty even so, the swap
    // changes nothing and the wave tries again.
    seen = entry;
    __atomic_compare_exchange_n(top, &seen, entry ? next : 0, false, __ATOMIC_ACQUIRE,
                                __ATOMIC_RELAXED);
    seen = uniform64(seen);
  } while ((seen != entry) | !entry);
  return entry;
}

// `below` is a guess at the top; a wrong one costs a retry.
static inline void stack_push(uint64_t buffer, uint32_t top_offset, uint64_t header, uint64_t entry,
                              uint64_t below) {
  uint64_t expected;
  do {
    uint32_t zero = in_vector32(0);
    GLOBAL uint64_t *top = (GLOBAL uint64_t *)((GLOBAL char *)buffer + zero + top_offset);
    GLOBAL hc_stack_header *fields = (GLOBAL hc_stack_header *)((GLOBAL char *)header + zero);
    expected = below;
    below = in_vector64(below);
    __atomic_store_n(&fields->next, below, __ATOMIC_RELAXED);
    // Release: whoever pops the entry owns the packet, with all that the wave did to it.
    __atomic_compare_exchange_n(top, &below, entry, false, __ATOMIC_RELEASE, __ATOMIC_RELAXED);
    below = uniform64(below);
  } while (below != expected);
}

static inline void stack_submit(uint64_t buffer, uint64_t header, uint64_t entry, uint64_t lanes) {
  GLOBAL hc_stack_header *fields = at(header, 0);
  fields->active_mask = lanes;
  fields->service = in_vector32(HC_SERVICE_PRINTF);
  fields->control = in_vector32(HC_CONTROL_READY);
  // The host takes the whole stack at once, so it is mostly empty.
  stack_push(buffer, offsetof(hc_stack_buffer, ready_top), header, entry, 0);
}

static inline void stack_give_back(uint64_t buffer, uint64_t header, uint64_t entry,
                                   uint64_t index_mask) {
  uint64_t tag_unit = index_mask + 1;
  uint64_t retagged = entry + tag_unit ? entry + tag_unit : tag_unit;
  GLOBAL uint64_t *top = &((GLOBAL hc_stack_buffer *)at(buffer, 0))->free_top;
  stack_push(buffer, offsetof(hc_stack_buffer, free_top), header, retagged,
             uniform64(__atomic_load_n(top, __ATOMIC_RELAXED)));
}

#endif
