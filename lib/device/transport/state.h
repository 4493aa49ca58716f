// What the runtime keeps in the device's own memory. It is one variable, since each address that a
// function makes costs 20 bytes of code.
#ifndef HCPRINTF_DEVICE_STATE_H
#define HCPRINTF_DEVICE_STATE_H

#include "device/wave.h"

#include <hcprintf/abi.h>

// Both counters wrap.
typedef struct queue {
  uint32_t next_place;
  uint32_t serving;
} queue;

// In bytes, how far a stack's top is from the first top, and its queue from the first queue.
typedef enum stack { FREE_STACK = 0, READY_STACK = sizeof(queue) } stack;
HC_ASSERT_OFFSET(hc_stack_buffer, ready_top, offsetof(hc_stack_buffer, free_top) + READY_STACK);

typedef struct own_state {
  queue queues[2];
  uint32_t lost_claims;     // For phase.h. Like the queues, it only advises.
  hc_payload spare_payload; // Takes the stores of a print when there is no buffer.
} own_state;

// Starts as zeros. Nothing but the runtime can name it.
extern GLOBAL own_state hc_state;

// The state is known by this address. An instruction can subtract the others' distance from it.
static inline uint64_t spare_payload(void) {
  return in_scalar64((uint64_t)&hc_state.spare_payload);
}

static inline GLOBAL own_state *own_state_at(uint64_t spare, uint32_t offset) {
  return back_from(at(spare, offset), offsetof(own_state, spare_payload));
}

#endif
