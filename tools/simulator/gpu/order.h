// The check of memory order. docs/design.md gives its rules.
//
// Every access still takes effect at once. Beside that, each wave keeps a record of what a GPU might
// not have finished, written back or invalidated, and the host says what each access is for.
#ifndef HCPRINTF_SIM_ORDER_H
#define HCPRINTF_SIM_ORDER_H

#include "simulator/gpu/instruction.h"
#include "simulator/gpu/sim.h"

// Before gfx10, the first counts everything.
typedef enum wait_counter { COUNTER_LOAD, COUNTER_STORE, WAIT_COUNTERS } wait_counter;

// An instruction that a counter counts. Those of one counter finish in the order of their numbers.
typedef struct counted {
  uint64_t number;
  uint64_t pc;
} counted;

typedef struct order_state {
  uint64_t issued[WAIT_COUNTERS], finished[WAIT_COUNTERS];
  bool touches_shared;                // The present instruction does.
  counted last_shared[WAIT_COUNTERS]; // What a release must wait for.
  uint64_t dirty_store[SIM_SCOPES];   // The address of one that awaits a write-back, or 0.
  counted write_back[SIM_SCOPES];     // The last that had such a store to write.
  counted answer;                     // The load that last saw the host's answer.
  unsigned stale_caches;              // Those that have not been invalidated since it finished.
} order_state;

struct parser;

// Wait counts, write-backs and invalidations. False if the name is none of them.
bool sim_decode_order(struct parser *self);
// Takes the modifiers that choose caches and scope.
unsigned sim_take_cache_policy(struct parser *self);

// Judges one lane's access to shared memory, and ends the run if it breaks a rule.
void sim_order_check(wave *self, const memory_instruction *memory, sim_access_kind kind,
                     const sim_purpose *purpose);
// Ends each vector memory instruction.
void sim_order_count(wave *self, const memory_instruction *memory, sim_access_kind kind);

#endif
