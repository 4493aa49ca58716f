// The stack protocol: packets move between a free and a ready stack, both lock-free. A wave whose
// swap fails waits in a queue before it tries again. One lane calls these for its wave.
#ifndef HCPRINTF_DEVICE_STACK_H
#define HCPRINTF_DEVICE_STACK_H

#include "device/transport/buffer.h"
#include "device/transport/order.h"
#include "device/transport/queue.h"

static inline uint32_t stack_header_offset(buffer b, uint64_t entry) {
  return ((uint32_t)entry & b.index_mask) * (uint32_t)sizeof(hc_stack_header);
}

static inline GLOBAL hc_stack_header *stack_header(buffer b, uint64_t entry) {
  return at(stack_layout(b)->headers, stack_header_offset(b, entry));
}

static inline GLOBAL uint64_t *stack_top(buffer b, stack which) {
  return &((GLOBAL hc_stack_buffer *)at(b.address, which))->free_top;
}

// Returns the lanes that lost, which LLVM keeps in less code than a bool.
static inline uint64_t swap(GLOBAL uint64_t *top, uint64_t expected, uint64_t wanted) {
  uint64_t seen = expected;
  __atomic_compare_exchange_n(top, &seen, wanted, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return lanes_where(in_vector64(seen) != expected);
}

// Pops the free stack.
static inline uint64_t stack_open(buffer b) {
  turn t = no_turn(b.own);
  uint64_t losers;
  uint64_t entry;
  do {
    // The host provides a packet for every wave, so the stack should never be empty.
    do {
      back_off();
      // Acquire: the packet's last owner has written `next` and is done.
      entry = __atomic_load_n(stack_top(b, FREE_STACK), __ATOMIC_ACQUIRE);
    } while (any_lane(!entry));
    uint64_t next = __atomic_load_n(&stack_header(b, entry)->next, __ATOMIC_RELAXED);
    // The tag fails the swap if the packet has had another owner since that acquire. So `next` is
    // not stale, and there is nothing more to acquire.
    losers = swap(stack_top(b, FREE_STACK), entry, next);
  } while (wait_if_lost(&t, FREE_STACK, losers));
  end_turn(&t, FREE_STACK);
  return entry;
}

// Returns the entry that this one lies on.
static inline uint64_t stack_push(buffer b, stack onto, uint64_t *entry) {
  turn t = no_turn(b.own);
  uint32_t offset = uniform32(stack_header_offset(b, *entry));
  uint64_t below;
  uint64_t losers;
  do {
    // The same values, but LLVM can no longer keep copies of them in vector registers.
    *entry = in_scalar64(*entry);
    offset = in_scalar32(offset);
    GLOBAL uint64_t *top = stack_top(b, onto);
    below = __atomic_load_n(top, __ATOMIC_RELAXED);
    GLOBAL hc_stack_header *header = at(stack_layout(b)->headers, offset);
    __atomic_store_n(&header->next, below, __ATOMIC_RELAXED);
    // Release: whoever pops the entry owns the packet, with all that the wave did to it.
    release_to_host();
    losers = swap(top, below, in_vector64(*entry));
  } while (wait_if_lost(&t, onto, losers));
  end_turn(&t, onto);
  return below;
}

static inline request stack_send(buffer b, uint64_t *entry, uint64_t lanes) {
  GLOBAL hc_stack_header *header = stack_header(b, *entry);
  uint32_t service = in_vector32(HC_SERVICE_PRINTF);
  uint32_t control = in_vector32(HC_CONTROL_READY);
  header->active_mask = lanes;
  header->service = service;
  header->control = control;
  uint32_t flag = stack_header_offset(b, *entry) + offsetof(hc_stack_header, control);
  uint64_t below = stack_push(b, READY_STACK, entry);
  return (request){stack_layout(b)->headers, flag, 0, below != 0};
}

// Each time a packet is freed its tag advances, past the entry 0, which would be the empty stack.
static inline void stack_close(buffer b, uint64_t entry) {
  uint32_t tag_unit = b.index_mask + 1;
  uint64_t next = entry + tag_unit;
  next = next ? next : tag_unit;
  stack_push(b, FREE_STACK, &next);
}

#endif
