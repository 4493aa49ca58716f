// Where waves wait for their turn at a stack's top, in the device's own memory. Without it every
// wave repeats its swap across the link for each one that succeeds.
//
// A queue only advises. The swap still decides, since other code objects and AMD's code use the
// same stacks without it. So no access here orders anything, and whatever the counters hold, a wave
// only loses a bounded time. One lane calls these for its wave.
#ifndef HCPRINTF_DEVICE_QUEUE_H
#define HCPRINTF_DEVICE_QUEUE_H

#include "wave.h"

#include <stddef.h>

// Both counters wrap.
typedef struct queue {
  uint32_t next_place;
  uint32_t serving;
} queue;

typedef struct queues {
  queue free_stack;
  queue ready_stack;
  uint32_t lost_claims; // These two are for phase.h, and also only advise.
  uint32_t last_request;
} queues;

// Starts as zeros. Nothing but the runtime can name it.
extern GLOBAL queues hc_queues;

#define QUEUE(name) ((uint64_t)&hc_queues.name)

// Time is counted in looks at `serving`, each taken to be some hundreds of cycles.
enum {
  PATIENCE_A_PLACE = 256, // Many times what a turn should take.
  LOOKS_A_NAP = 16,
};

static inline uint32_t count_up(uint64_t counter) {
  IN_DEVICE_MEMORY {
    return uniform32(__scoped_atomic_fetch_add((GLOBAL uint32_t *)at(counter, 0), in_vector32(1),
                                               __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE));
  }
}

static inline GLOBAL uint32_t *serving(uint64_t line) {
  return &((GLOBAL queue *)at(line, 0))->serving;
}

// A wave's tries at one swap.
typedef struct turn {
  uint32_t tries;
  uint32_t place; // These two mean nothing before the second try.
  uint64_t line;
} turn;

static inline turn no_turn(void) {
  turn t = {0, 0, 0};
  __asm__ volatile("" : "=s"(t.place));
  __asm__ volatile("" : "=s"(t.line));
  return t;
}

// Patience never grows, and is in proportion to the waves ahead. So where one of those has stopped
// or died, the nearest behind it gives up first, and the rest follow that one in order.
static inline void wait_until_served(uint64_t line, uint32_t place) {
  int32_t patience = INT32_MAX;
  do {
    uint32_t now = __scoped_atomic_load_n(serving(line), __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
    // 16 bits count more waves than any GPU has, and bound the wait whatever the counters hold.
    int32_t ahead = (int16_t)(place - uniform32(now));
    patience = smaller(patience, ahead * PATIENCE_A_PLACE) - ahead;
    // A turn takes longer than a look, so a look's time for each wave ahead is never too long.
    for (uint32_t looks = uniform32((uint32_t)ahead); (int32_t)looks > LOOKS_A_NAP;
         looks = in_scalar32(looks - LOOKS_A_NAP))
      nap();
  } while (patience > 0);
}

// Call it before each try. It waits in the queue before the second, and briefly before later ones.
static inline void wait_for_turn(uint64_t line, turn *t) {
  if (t->tries) {
    if (in_scalar32(t->tries) == 1) {
      t->line = in_scalar64(line);
      t->place = count_up(t->line + offsetof(queue, next_place));
      wait_until_served(t->line, t->place);
    }
    back_off();
  }
  t->tries = in_scalar32(t->tries + 1);
}

// A store, not an add: it also passes over the places of waves that never end their turn. One that
// comes late sets the counter back, until the next turn ends.
static inline void end_turn(const turn *t) {
  if (t->tries > 1)
    __scoped_atomic_store_n(serving(t->line), in_vector32(t->place + 1), __ATOMIC_RELAXED,
                            __MEMORY_SCOPE_DEVICE);
}

#endif
