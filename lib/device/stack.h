// The stack protocol: packets move between a free and a ready stack, both lock-free. A wave whose
// first swap fails waits in a queue before it tries again. One lane calls these for its wave.
#ifndef HCPRINTF_DEVICE_STACK_H
#define HCPRINTF_DEVICE_STACK_H

#include "buffer.h"
#include "queue.h"

enum {
  FREE_TOP = offsetof(hc_stack_buffer, free_top),
  READY_TOP = offsetof(hc_stack_buffer, ready_top),
};

static inline uint32_t stack_header_offset(buffer b, uint64_t entry) {
  return ((uint32_t)entry & b.index_mask) * (uint32_t)sizeof(hc_stack_header);
}

static inline uint64_t stack_header(buffer b, uint64_t entry) {
  return stack_layout(b)->headers + stack_header_offset(b, entry);
}

// As `at`, but accesses can share the register that holds `zero`.
static inline GLOBAL uint64_t *word_at(uint64_t base, uint32_t zero, uint32_t offset) {
  return (GLOBAL uint64_t *)((GLOBAL char *)base + zero + offset);
}

static inline GLOBAL uint64_t *stack_top(buffer b, uint32_t offset) {
  return word_at(b.address, in_vector32(0), offset);
}

// From the free stack to the wave.
static inline uint64_t stack_take(buffer b) {
  turn t = no_turn();
  uint64_t entry;
  uint64_t seen;
  do {
    wait_for_turn(QUEUE(free_stack), &t);
    // The host provides a packet for every wave, so the stack should never be empty.
    do {
      back_off();
      // Acquire, here and in the swap: the packet's last owner has written `next` and is done.
      entry = uniform64(__atomic_load_n(stack_top(b, FREE_TOP), __ATOMIC_ACQUIRE));
    } while (!entry);
    // If another wave takes the packet first, `next` is stale, and the tag fails the swap.
    GLOBAL hc_stack_header *header = at(stack_layout(b)->headers, stack_header_offset(b, entry));
    uint64_t next = __atomic_load_n(&header->next, __ATOMIC_RELAXED);
    seen = entry;
    __atomic_compare_exchange_n(stack_top(b, FREE_TOP), &seen, next, false, __ATOMIC_ACQUIRE,
                                __ATOMIC_RELAXED);
  } while (uniform64(seen) != entry);
  end_turn(&t);
  return entry;
}

static inline uint64_t look_at_top(buffer b, uint32_t top) {
  return uniform64(__atomic_load_n(stack_top(b, top), __ATOMIC_RELAXED));
}

// `below` is a guess at the top. Returns the entry that this one lies on.
static inline uint64_t stack_push(buffer b, uint32_t top, uint64_t line, uint64_t header,
                                  uint64_t entry, uint64_t below) {
  turn t = no_turn();
  uint64_t expected;
  do {
    wait_for_turn(line, &t);
    entry = in_scalar64(entry);
    expected = below;
    uint32_t zero = in_vector32(0);
    below = in_vector64(below);
    __atomic_store_n(word_at(header, zero, offsetof(hc_stack_header, next)), below,
                     __ATOMIC_RELAXED);
    // Release: whoever pops the entry owns the packet, with all that the wave did to it.
    release_to_host();
    __atomic_compare_exchange_n(word_at(b.address, zero, top), &below, in_vector64(entry), false,
                                __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    below = uniform64(below);
  } while (below != expected);
  end_turn(&t);
  return below;
}

// From the wave to the host. Returns whether an earlier packet is still waiting for the host.
static inline bool stack_hand_to_host(buffer b, uint64_t entry, uint64_t lanes) {
  uint64_t header = stack_header(b, entry);
  GLOBAL hc_stack_header *fields = at(header, 0);
  fields->active_mask = lanes;
  uint32_t service = in_vector32(HC_SERVICE_PRINTF);
  fields->control = in_vector32(HC_CONTROL_READY);
  fields->service = service;
  // The host takes the whole stack at once, so it is mostly empty.
  return stack_push(b, READY_TOP, QUEUE(ready_stack), header, entry, 0);
}

// From the wave to the free stack.
static inline void stack_give_back(buffer b, uint64_t entry) {
  uint64_t tag_unit = b.index_mask + 1;
  uint64_t retagged = entry + tag_unit ? entry + tag_unit : tag_unit;
  stack_push(b, FREE_TOP, QUEUE(free_stack), stack_header(b, entry), uniform64(retagged),
             look_at_top(b, FREE_TOP));
}

#endif
