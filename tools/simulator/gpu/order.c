#include "simulator/gpu/decode.h"
#include "simulator/gpu/state.h"

#include <inttypes.h>
#include <stdlib.h>

// An instruction's cache policy. A wider scope has all the bits of a narrower one.
enum { GLC = 1, DLC = 2, SC0 = 4, SC1 = 8, SCOPE_DEV = 16, SCOPE_SYS = SCOPE_DEV | 32 };
// What an instruction does to the caches. Some models have two to invalidate, one at a time.
enum { WRITE_BACK = 1, NEAR_CACHE = 2, FAR_CACHE = 4 };

// ---- The models ----

typedef struct need {
  const char *text; // As the assembler spells it. NULL if nothing is needed.
  unsigned policy;
} need;

// The code sequences of LLVM's AMDGPUUsage. The pairs are for the device's scope and the system's.
typedef struct model {
  const char *waits[WAIT_COUNTERS];
  need reach[SIM_ACCESS_KINDS][SIM_SCOPES];
  need write_back[SIM_SCOPES];
  need near_cache, far_cache; // To acquire from the system.
  bool counts_invalidations;  // As loads.
} model;

// clang-format off
#define BOTH(...) {{__VA_ARGS__}, {__VA_ARGS__}}
#define BY_SC_BITS {{"sc1", SC1}, {"sc0 sc1", SC0 | SC1}}
#define BY_SCOPE {{"scope:SCOPE_DEV", SCOPE_DEV}, {"scope:SCOPE_SYS", SCOPE_SYS}}
static const model models[] = {
    [SIM_MODEL_GFX9] = {
        .waits = {"s_waitcnt vmcnt"},
        .reach[SIM_LOAD] = BOTH("glc", GLC),
        .near_cache = {"buffer_wbinvl1_vol", 0}},
    [SIM_MODEL_GFX90A] = {
        .waits = {"s_waitcnt vmcnt"},
        .reach[SIM_LOAD] = BOTH("glc", GLC),
        .write_back[SIM_SYSTEM] = {"buffer_wbl2", 0},
        .near_cache = {"buffer_wbinvl1_vol", 0},
        .far_cache = {"buffer_invl2", 0}},
    [SIM_MODEL_GFX942] = {
        .waits = {"s_waitcnt vmcnt"},
        .reach = {BY_SC_BITS, BY_SC_BITS, {[SIM_SYSTEM] = {"sc1", SC1}}},
        .write_back = {{"buffer_wbl2 sc1", SC1}, {"buffer_wbl2 sc0 sc1", SC0 | SC1}},
        .near_cache = {"buffer_inv sc0 sc1", SC0 | SC1},
        .counts_invalidations = true},
    [SIM_MODEL_GFX10] = {
        .waits = {"s_waitcnt vmcnt", "s_waitcnt_vscnt"},
        .reach[SIM_LOAD] = BOTH("glc dlc", GLC | DLC),
        .near_cache = {"buffer_gl0_inv", 0},
        .far_cache = {"buffer_gl1_inv", 0}},
    [SIM_MODEL_GFX11] = {
        .waits = {"s_waitcnt vmcnt", "s_waitcnt_vscnt"},
        .reach[SIM_LOAD] = BOTH("glc", GLC),
        .near_cache = {"buffer_gl0_inv", 0},
        .far_cache = {"buffer_gl1_inv", 0}},
    [SIM_MODEL_GFX12] = {
        .waits = {"s_wait_loadcnt", "s_wait_storecnt"},
        .reach = {BY_SCOPE, BY_SCOPE, BY_SCOPE},
        .write_back[SIM_SYSTEM] = {"global_wb scope:SCOPE_SYS", SCOPE_SYS},
        .near_cache = {"global_inv scope:SCOPE_SYS", SCOPE_SYS},
        .counts_invalidations = true},
};
// clang-format on

static const model *model_of(const wave *self) {
  return &models[self->run->image->gpu->memory_model];
}

static bool meets(unsigned policy, need needed) {
  return (policy & needed.policy) == needed.policy;
}

static wait_counter store_counter(const wave *self) {
  return model_of(self)->waits[COUNTER_STORE] ? COUNTER_STORE : COUNTER_LOAD;
}

// ---- The record ----

static counted issue(wave *self, wait_counter counter) {
  return (counted){++self->order.issued[counter], self->current_pc};
}

static bool is_finished(const wave *self, wait_counter counter, counted which) {
  return which.number <= self->order.finished[counter];
}

void sim_order_count(wave *self, const memory_instruction *memory, sim_access_kind kind) {
  if (memory->space == SPACE_LDS)
    return;
  order_state *order = &self->order;
  wait_counter counter = memory->result.file ? COUNTER_LOAD : store_counter(self);
  counted present = issue(self, counter);
  if (!order->touches_shared)
    return;
  order->touches_shared = false;
  order->last_shared[counter] = present;
  const model *rules = model_of(self);
  for (unsigned scope = 0; kind == SIM_STORE && scope < SIM_SCOPES; ++scope) {
    need through = rules->reach[SIM_STORE][scope];
    if (rules->write_back[scope].text && !(through.text && meets(memory->policy, through)))
      order->dirty_store[scope] = self->current_pc;
  }
}

static void wait_for_counters(wave *self, const instruction *inst) {
  order_state *order = &self->order;
  for (unsigned counter = 0; counter < WAIT_COUNTERS; ++counter)
    if (order->issued[counter] - order->finished[counter] > inst->operands[counter].constant)
      order->finished[counter] = order->issued[counter] - inst->operands[counter].constant;
}

static void write_back(wave *self, unsigned policy) {
  order_state *order = &self->order;
  counted present = issue(self, store_counter(self));
  for (unsigned scope = 0; scope < SIM_SCOPES; ++scope)
    if (order->dirty_store[scope] && meets(policy, model_of(self)->write_back[scope])) {
      order->dirty_store[scope] = 0;
      order->write_back[scope] = present;
    }
}

static void maintain_caches(wave *self, const instruction *inst) {
  unsigned effects = inst->operands[0].constant, policy = inst->operands[1].constant;
  if (effects & WRITE_BACK)
    write_back(self, policy);
  else if (model_of(self)->counts_invalidations)
    issue(self, COUNTER_LOAD);
  if (is_finished(self, COUNTER_LOAD, self->order.answer) &&
      meets(policy, model_of(self)->near_cache))
    self->order.stale_caches &= ~effects;
}

// ---- The rules ----

// As a disassembler lists it.
static uint64_t listed(const wave *self, uint64_t pc) {
  return pc - self->run->image->extent.address;
}

static void require_finished(wave *self, const sim_purpose *purpose, wait_counter counter,
                             counted earlier, const char *name) {
  if (!is_finished(self, counter, earlier))
    sim_fail(self, SIM_MISORDERED,
             "memory order: %s may overtake the %s at 0x%" PRIx64 ", for lack of %s", purpose->name,
             name, listed(self, earlier.pc), model_of(self)->waits[counter]);
}

static void require_release(wave *self, const sim_purpose *purpose) {
  const order_state *order = &self->order;
  if (order->dirty_store[purpose->scope])
    sim_fail(self, SIM_MISORDERED,
             "memory order: %s leaves the store at 0x%" PRIx64 " in a cache, for lack of %s",
             purpose->name, listed(self, order->dirty_store[purpose->scope]),
             model_of(self)->write_back[purpose->scope].text);
  for (wait_counter counter = 0; counter < WAIT_COUNTERS; ++counter)
    require_finished(self, purpose, counter, order->last_shared[counter], "access");
  require_finished(self, purpose, store_counter(self), order->write_back[purpose->scope],
                   "write-back");
}

static void require_acquire(wave *self, const memory_instruction *memory,
                            const sim_purpose *purpose) {
  const model *rules = model_of(self);
  unsigned stale = self->order.stale_caches;
  require_finished(self, purpose, COUNTER_LOAD, self->order.answer, "poll");
  if (stale && !meets(memory->policy, rules->reach[SIM_LOAD][SIM_SYSTEM]))
    sim_fail(self, SIM_MISORDERED,
             "memory order: %s may come from a cache, for lack of %s once the poll at 0x%" PRIx64
             " has finished",
             purpose->name, (stale & NEAR_CACHE ? rules->near_cache : rules->far_cache).text,
             listed(self, self->order.answer.pc));
}

static void require_reach(wave *self, const memory_instruction *memory, sim_access_kind kind,
                          const sim_purpose *purpose) {
  need needed = model_of(self)->reach[kind][purpose->scope];
  if (!meets(memory->policy, needed))
    sim_fail(self, SIM_MISORDERED, "memory order: %s may never %s, for lack of %s", purpose->name,
             purpose->scope == SIM_SYSTEM ? "leave the GPU" : "meet other waves", needed.text);
}

void sim_order_check(wave *self, const memory_instruction *memory, sim_access_kind kind,
                     const sim_purpose *purpose) {
  order_state *order = &self->order;
  bool scalar = memory->result.file == FILE_SCALAR;
  order->touches_shared = !scalar;
  if (purpose->role == SIM_ROLE_DATA || self->run->dispatch->ignore_memory_order)
    return;
  if (scalar)
    sim_fail(self, SIM_MISORDERED,
             "memory order: %s goes through the scalar cache, which nothing keeps up to date",
             purpose->name);
  if (purpose->role == SIM_ROLE_REPLY) {
    require_acquire(self, memory, purpose);
    return;
  }
  require_reach(self, memory, kind, purpose);
  if (purpose->role == SIM_ROLE_PUBLISH)
    require_release(self, purpose);
  if (purpose->role == SIM_ROLE_ANSWER) {
    order->answer = (counted){order->issued[COUNTER_LOAD] + 1, self->current_pc};
    order->stale_caches = NEAR_CACHE | (model_of(self)->far_cache.text ? FAR_CACHE : 0);
  }
}

// ---- Decoding ----

unsigned sim_take_cache_policy(parser *self) {
  static const struct {
    const char *name;
    unsigned policy;
  } modifiers[] = {{"glc", GLC}, {"dlc", DLC}, {"sc0", SC0}, {"sc1", SC1},
                   {"slc", 0},   {"nt", 0},    {"th", 0}};
  unsigned policy = 0;
  for (size_t i = 0; i < COUNT_OF(modifiers); ++i)
    policy |= sim_take_modifier(self, modifiers[i].name) ? modifiers[i].policy : 0;
  const char *scope = sim_take_modifier(self, "scope");
  if (scope && strcmp(scope, "SCOPE_DEV") == 0)
    return policy | SCOPE_DEV;
  return scope && strcmp(scope, "SCOPE_SYS") == 0 ? policy | SCOPE_SYS : policy;
}

static bool decode_cache_instruction(parser *self) {
  static const struct {
    const char *names;
    unsigned effects;
  } rows[] = {
      {"buffer_wbl2 global_wb", WRITE_BACK},
      {"buffer_wbinvl1* buffer_gl0_inv buffer_inv global_inv", NEAR_CACHE},
      {"buffer_invl2 buffer_gl1_inv", FAR_CACHE},
      {"global_wbinv", WRITE_BACK | NEAR_CACHE},
  };
  for (size_t i = 0; i < COUNT_OF(rows); ++i) {
    if (!sim_match(rows[i].names, self->name, NULL))
      continue;
    // With no operand before it, the first modifier looks like one.
    if (self->operand_count == 1 && self->modifier_count < MAX_WORDS)
      self->modifiers[self->modifier_count++] = self->operands[--self->operand_count];
    self->inst->operands[0].constant = rows[i].effects;
    self->inst->operands[1].constant = sim_take_cache_policy(self);
    self->inst->execute = maintain_caches;
    return true;
  }
  return false;
}

static bool decode_wait(parser *self) {
  static const struct {
    const char *names;
    wait_counter counter;
    const char *prefix; // Of the count, in the last operand.
    unsigned shift;
  } rows[] = {
      {"s_waitcnt", COUNTER_LOAD, "vmcnt(", 0},
      {"s_waitcnt_vmcnt s_wait_loadcnt", COUNTER_LOAD, "", 0},
      {"s_waitcnt_vscnt s_wait_storecnt", COUNTER_STORE, "", 0},
      {"s_wait_loadcnt_dscnt", COUNTER_LOAD, "", 8},
      {"s_wait_storecnt_dscnt", COUNTER_STORE, "", 8},
  };
  for (size_t i = 0; self->operand_count && i < COUNT_OF(rows); ++i) {
    const char *count = self->operands[self->operand_count - 1];
    if (!sim_match(rows[i].names, self->name, NULL) || !sim_skip(&count, rows[i].prefix))
      continue;
    for (wait_counter counter = 0; counter < WAIT_COUNTERS; ++counter)
      self->inst->operands[counter].constant =
          counter == rows[i].counter ? strtoul(count, NULL, 0) >> rows[i].shift : UINT64_MAX;
    self->operand_count = self->modifier_count = 0;
    self->inst->execute = wait_for_counters;
    return true;
  }
  return false;
}

bool sim_decode_order(parser *self) { return decode_wait(self) || decode_cache_instruction(self); }
