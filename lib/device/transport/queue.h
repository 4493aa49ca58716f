// Where waves wait for their turn at a stack's top, in the device's own memory. Without it every
// wave repeats its swap across the link for each one that succeeds.
//
// A queue only advises. The swap still decides, since other code objects and AMD's code use the
// same stacks without it. So no access here orders anything, and whatever the counters hold, a wave
// only loses a bounded time. One lane calls these for its wave.
#ifndef HCPRINTF_DEVICE_QUEUE_H
#define HCPRINTF_DEVICE_QUEUE_H

#include "device/transport/state.h"

// Time is counted in looks at `serving`, each taken to be some hundreds of cycles.
enum {
  PATIENCE_A_PLACE = 256, // Many times what a turn should take.
  LOOKS_A_NAP = 16,
};

static inline uint32_t count_up(GLOBAL uint32_t *counter) {
  IN_DEVICE_MEMORY {
    return uniform32(__scoped_atomic_fetch_add(counter, in_vector32(1), __ATOMIC_RELAXED,
                                               __MEMORY_SCOPE_DEVICE));
  }
}

// A wave's right to try a swap until it wins. Its first try needs none.
typedef struct turn {
  uint64_t own;   // The address that own_state_at takes.
  uint32_t place; // 0 until the wave has one. Only its low 16 bits are compared.
} turn;

static inline turn no_turn(uint64_t own) { return (turn){own, 0}; }

static inline GLOBAL queue *queue_of(uint64_t own, stack which) {
  return own_state_at(own, which)->queues;
}

// Patience never grows, and is in proportion to the waves ahead. So where one of those has stopped
// or died, the nearest behind it gives up first, and the rest follow that one in order.
static inline void wait_until_served(uint64_t own, stack which, uint32_t place) {
  int32_t patience = INT32_MAX;
  do {
    uint32_t now = __scoped_atomic_load_n(&queue_of(own, which)->serving, __ATOMIC_RELAXED,
                                          __MEMORY_SCOPE_DEVICE);
    // 16 bits count more waves than any GPU has, and bound the wait whatever the counters hold.
    int32_t ahead = (int32_t)in_scalar32(uniform32((uint32_t)(int16_t)(place - now)));
    patience =
        (int32_t)in_scalar32((uint32_t)(smaller(patience, ahead * PATIENCE_A_PLACE) - ahead));
    // A turn takes longer than a look, so a look's time for each wave ahead is never too long.
    for (; ahead > LOOKS_A_NAP; ahead = (int32_t)in_scalar32((uint32_t)ahead - LOOKS_A_NAP))
      nap();
  } while (patience > 0);
}

// Call it after each try. Returns whether to try again.
static inline bool wait_if_lost(turn *t, stack which, uint64_t losers) {
  if (losers) {
    if (!t->place) {
      t->place = in_scalar32(count_up(&queue_of(t->own, which)->next_place) | 1U << 31);
      wait_until_served(t->own, which, t->place);
    }
    back_off();
  }
  return in_scalar64(losers);
}

// A store, not an add: it also passes over the places of waves that never end their turn. One that
// comes late sets the counter back, until the next turn ends.
static inline void end_turn(const turn *t, stack which) {
  if (t->place)
    __scoped_atomic_store_n(&queue_of(t->own, which)->serving, in_vector32(t->place + 1),
                            __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
}

#endif
