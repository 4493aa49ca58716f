// The stack protocol: packets move between a free and a ready stack, both lock-free.
// One lane calls these for its wave, except where a comment says otherwise.
#ifndef HCPRINTF_DEVICE_STACK_H
#define HCPRINTF_DEVICE_STACK_H

#include "wave.h"

#include <hcprintf/abi.h>

// For the fields that never change, which can then be scalar loads.
static inline const CONSTANT hc_stack_buffer *stack_layout(uint64_t buffer) {
  return (const CONSTANT hc_stack_buffer *)buffer;
}

static inline uint32_t stack_index(uint64_t buffer, uint64_t entry) {
  return (uint32_t)(entry & stack_layout(buffer)->index_mask);
}

static inline GLOBAL hc_stack_header *stack_header(uint64_t buffer, uint64_t entry) {
  uint32_t offset = stack_index(buffer, entry) * (uint32_t)sizeof(hc_stack_header);
  return (GLOBAL hc_stack_header *)(stack_layout(buffer)->headers + offset);
}

static inline uint64_t stack_take(uint64_t buffer) {
  GLOBAL uint64_t *top = &((GLOBAL hc_stack_buffer *)buffer)->free_top;
  for (;; back_off()) {
    // Acquire, here and in the swap: the packet's last owner has written `next` and is done.
    uint64_t entry = uniform64(__atomic_load_n(top, __ATOMIC_ACQUIRE));
    if (!entry)
      continue;
    // If another wave takes the packet first, `next` is stale, and the tag fails the swap.
    uint64_t next = __atomic_load_n(&stack_header(buffer, entry)->next, __ATOMIC_RELAXED);
    uint64_t seen = entry;
    __atomic_compare_exchange_n(top, &seen, next, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);
    if (uniform64(seen) == entry)
      return entry;
  }
}

// `below` is a guess at the top; a wrong one costs a retry.
static inline void stack_push(uint64_t buffer, GLOBAL uint64_t *top, uint64_t entry,
                              uint64_t below) {
  for (;; back_off()) {
    __atomic_store_n(&stack_header(buffer, entry)->next, below, __ATOMIC_RELAXED);
    uint64_t seen = below;
    // Release: whoever pops the entry owns the packet, with all that the wave did to it.
    __atomic_compare_exchange_n(top, &seen, entry, false, __ATOMIC_RELEASE, __ATOMIC_RELAXED);
    seen = uniform64(seen);
    if (seen == below)
      return;
    below = seen;
  }
}

static inline void stack_submit(uint64_t buffer, uint64_t entry, uint64_t lanes) {
  GLOBAL hc_stack_header *header = stack_header(buffer, entry);
  header->active_mask = lanes;
  header->service = HC_SERVICE_PRINTF;
  header->control = HC_CONTROL_READY;
  // The host takes the whole stack at once, so it is mostly empty.
  stack_push(buffer, &((GLOBAL hc_stack_buffer *)buffer)->ready_top, entry, 0);
}

// For every lane, so that each one's reads of the reply come after its own acquire.
static inline bool stack_is_answered(uint64_t buffer, uint64_t entry) {
  uint32_t control = __atomic_load_n(&stack_header(buffer, entry)->control, __ATOMIC_ACQUIRE);
  return !(uniform32(control) & HC_CONTROL_READY);
}

static inline void stack_give_back(uint64_t buffer, uint64_t entry) {
  uint64_t tag_unit = stack_layout(buffer)->index_mask + 1;
  uint64_t retagged = entry + tag_unit ? entry + tag_unit : tag_unit;
  GLOBAL uint64_t *top = &((GLOBAL hc_stack_buffer *)buffer)->free_top;
  stack_push(buffer, top, retagged, uniform64(__atomic_load_n(top, __ATOMIC_RELAXED)));
}

#endif
