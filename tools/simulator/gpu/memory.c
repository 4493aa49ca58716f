// Executes loads, stores and atomics, one lane after another.
#include "simulator/gpu/state.h"

#include <inttypes.h>

enum { MAX_ACCESS_WORDS = 16, RESOURCE_ADDRESS_BITS = 48, RESOURCE_ADDS_LANE = 1 << 23 };

// What an instruction's addresses have in common for all lanes.
typedef struct window {
  address_space space;
  uint64_t base;
  uint64_t limit; // Of index + offset + size.
} window;

// A buffer is the wave's scratch, or plain bytes of global memory.
static window open_window(wave *self, const memory_instruction *memory) {
  uint64_t base = read_raw(self, &memory->base, 0);
  if (memory->space != SPACE_BUFFER)
    return (window){memory->space, base, UINT64_MAX};
  uint64_t start = scalar_pair(self, memory->resource.reg);
  const uint32_t *resource = &self->s.regs[memory->resource.reg];
  // In scratch, the scalar offset counts the bytes of all lanes.
  if (low_bits(start, RESOURCE_ADDRESS_BITS) == SCRATCH_BASE)
    return (window){SPACE_SCRATCH, (uint32_t)base / self->run->lanes, UINT64_MAX};
  if (start >> RESOURCE_ADDRESS_BITS || resource[3] & RESOURCE_ADDS_LANE)
    sim_fail(self, SIM_UNSUPPORTED, "the buffer resource is neither scratch nor plain bytes");
  return (window){SPACE_GLOBAL, start + (uint32_t)base, resource[2]};
}

// A GPU drops an access beyond a buffer resource, and such a load gives 0. Compilers mask with that.
static bool is_dropped(const window *within, uint64_t offset) {
  return within->limit != UINT64_MAX && offset >= within->limit;
}

static location locate(wave *self, const memory_instruction *memory, const window *within,
                       unsigned lane, uint64_t offset, access_mode mode) {
  if (offset + memory->size > within->limit)
    sim_fail(self, SIM_FAULT, "lane %u reaches past the end of its buffer", lane);
  location place = sim_locate(self, lane, within->space, within->base + offset, memory->size, mode);
  self->yielded |= !place.private;
  return place;
}

// Another thread may be using a word, so it moves in one piece and in order.
static void read_bytes(location place, uint32_t *words) {
  if (place.size == 4 && (uintptr_t)place.bytes % 4 == 0) {
    *words = __atomic_load_n((uint32_t *)place.bytes, __ATOMIC_ACQUIRE);
  } else if (place.size == 8 && (uintptr_t)place.bytes % 8 == 0) {
    uint64_t value = __atomic_load_n((uint64_t *)place.bytes, __ATOMIC_ACQUIRE);
    memcpy(words, &value, sizeof value);
  } else {
    memcpy(words, place.bytes, place.size);
  }
}

static void write_bytes(location place, const uint32_t *words) {
  if (place.size == 4 && (uintptr_t)place.bytes % 4 == 0)
    __atomic_store_n((uint32_t *)place.bytes, *words, __ATOMIC_RELEASE);
  else if (place.size == 8 && (uintptr_t)place.bytes % 8 == 0)
    __atomic_store_n((uint64_t *)place.bytes, words[0] | (uint64_t)words[1] << 32,
                     __ATOMIC_RELEASE);
  else
    memcpy(place.bytes, words, place.size);
}

static void note_change(wave *self, location place) {
  self->run->scheduler->epoch += !place.private;
  if (place.shared)
    self->instructions_at_sleep = 0;
}

static void report(wave *self, const memory_instruction *memory, location place,
                   sim_access access) {
  const sim_host *host = self->run->host;
  if (!place.shared || !host->observe)
    return;
  access.wave = self->id;
  access.address = (uintptr_t)place.bytes;
  access.size = place.size;
  sim_purpose purpose = {0};
  sim_check_hook(self, host->observe(host->context, &access, &purpose));
  sim_order_check(self, memory, access.kind, &purpose);
}

static uint32_t widen(const memory_instruction *memory, uint32_t old, uint32_t loaded) {
  const operand *result = &memory->result;
  return sim_insert_field(result, old,
                          extend(loaded, 8 * memory->size, result->type == TYPE_SIGNED));
}

void sim_execute_load(wave *self, const instruction *inst) {
  const memory_instruction *memory = &inst->memory;
  window within = open_window(self, memory);
  unsigned count = (memory->size + 3) / 4;
  uint32_t words[MAX_ACCESS_WORDS] = {0};
  FOR_EACH_LANE (lane, lane_mask(self, REG_EXEC)) {
    uint64_t index = read_raw(self, &memory->index, lane);
    uint32_t **regs = &self->v[memory->result.reg];
    for (unsigned i = 0; i < memory->offset_count; ++i, regs += count) {
      uint64_t offset = index + memory->offsets[i];
      location place = {0};
      if (is_dropped(&within, offset)) {
        memset(words, 0, sizeof words);
      } else {
        place = locate(self, memory, &within, lane, offset, ACCESS_READ);
        read_bytes(place, words);
      }
      if (memory->size < 4)
        *words = widen(memory, regs[0][lane], *words);
      for (unsigned word = 0; word < count; ++word)
        regs[word][lane] = words[word];
      report(self, memory, place, (sim_access){.kind = SIM_LOAD, .lane = lane});
    }
  }
  sim_order_count(self, memory, SIM_LOAD);
}

// The compiler rounds scalar loads up to a power of two, so their tail may lie past the allocation.
void sim_execute_scalar_load(wave *self, const instruction *inst) {
  const memory_instruction *memory = &inst->memory;
  window within = open_window(self, memory);
  uint64_t offset = read_raw(self, &memory->index, 0) + memory->offsets[0];
  location place = locate(self, memory, &within, 0, offset, ACCESS_WIDENED_READ);
  if ((uintptr_t)place.bytes % (memory->size < 4 ? memory->size : 4))
    sim_fail(self, SIM_FAULT, "a scalar load from the misaligned address %p", place.bytes);
  uint32_t *regs = &self->s.regs[memory->result.reg];
  memset(regs, 0xa5, memory->size);
  read_bytes(place, regs);
  if (memory->size < 4)
    *regs = widen(memory, 0, *regs);
  report(self, memory, place, (sim_access){.kind = SIM_LOAD});
}

void sim_execute_store(wave *self, const instruction *inst) {
  const memory_instruction *memory = &inst->memory;
  window within = open_window(self, memory);
  uint32_t words[MAX_ACCESS_WORDS] = {0}, old[MAX_ACCESS_WORDS];
  bool changed = false;
  FOR_EACH_LANE (lane, lane_mask(self, REG_EXEC)) {
    uint64_t index = read_raw(self, &memory->index, lane);
    for (unsigned i = 0; i < memory->offset_count; ++i) {
      if (is_dropped(&within, index + memory->offsets[i]))
        continue;
      const operand *data = &memory->data[i];
      location place =
          locate(self, memory, &within, lane, index + memory->offsets[i], ACCESS_WRITE);
      for (unsigned word = 0; word < data->count; ++word)
        words[word] = self->v[data->reg + word][lane] >> data->field_shift;
      if (!changed && !place.private) {
        read_bytes(place, old);
        changed = memcmp(old, words, place.size) != 0;
        if (changed)
          note_change(self, place);
      }
      write_bytes(place, words);
      report(self, memory, place, (sim_access){.kind = SIM_STORE, .lane = lane});
    }
  }
  sim_order_count(self, memory, SIM_STORE);
}

static uint64_t updated(wave *self, const memory_instruction *memory, unsigned lane, uint64_t old) {
  const alu_step *step = &memory->atomic;
  lane_values *values = self->run->values;
  values->first = 0;
  values->end = 1;
  for (unsigned i = 0; i < step->source_count; ++i)
    values->sources[i][0] =
        sim_to_value(self, &step->sources[i], i ? read_raw(self, &memory->data[i - 1], lane) : old);
  step->compute(values);
  return sim_from_value(self, &step->result, values->result[0]);
}

// On failure, updates `*expected`.
static bool swap_if_equal(location place, uint64_t *expected, uint64_t desired) {
  uint64_t wanted = *expected;
  *expected = place.size == 8
                  ? __sync_val_compare_and_swap((uint64_t *)place.bytes, wanted, desired)
                  : __sync_val_compare_and_swap((uint32_t *)place.bytes, wanted, desired);
  return *expected == wanted;
}

void sim_execute_atomic(wave *self, const instruction *inst) {
  const memory_instruction *memory = &inst->memory;
  window within = open_window(self, memory);
  bool global = false, shared = false;
  FOR_EACH_LANE (lane, lane_mask(self, REG_EXEC)) {
    uint64_t offset = read_raw(self, &memory->index, lane) + memory->offsets[0];
    if (is_dropped(&within, offset)) {
      if (memory->result.file)
        write_lane(self, &memory->result, lane, 0);
      continue;
    }
    location place = locate(self, memory, &within, lane, offset, ACCESS_WRITE);
    uint64_t address = within.base + offset;
    if (address % place.size)
      sim_fail(self, SIM_FAULT, "an atomic on the misaligned address 0x%" PRIx64, address);
    if (place.private)
      sim_fail(self, SIM_FAULT, "an atomic on scratch");
    sim_access access = {.kind = SIM_ATOMIC, .lane = lane};
    do
      access.after = updated(self, memory, lane, access.before);
    while (!swap_if_equal(place, &access.before, access.after));
    if (memory->result.file)
      write_lane(self, &memory->result, lane, access.before);
    if (access.after != access.before)
      note_change(self, place);
    global |= place.global;
    shared |= place.shared;
    report(self, memory, place, access);
  }
  sim_order_count(self, memory, SIM_ATOMIC);
  self->atomics += global;
  self->run->scheduler->stats.atomics += global;
  self->run->scheduler->stats.system_atomics += shared;
}

// From gfx10 on, a permutation stays within each half of a wave64; gfx12 lifts that again.
static unsigned other_lane(const wave *self, const memory_instruction *memory, unsigned lane) {
  unsigned generation = self->run->image->gpu->generation;
  unsigned span = generation == 10 || generation == 11 ? 32 : self->run->lanes;
  return lane / span * span +
         (read_raw(self, &memory->index, lane) + memory->offsets[0]) / 4 % span;
}

static void permute(wave *self, const memory_instruction *memory, bool backward) {
  uint64_t active = lane_mask(self, REG_EXEC);
  const uint32_t *data = self->v[memory->data[0].reg];
  uint32_t moved[MAX_LANES] = {0};
  FOR_EACH_LANE (lane, active) {
    unsigned other = other_lane(self, memory, lane);
    if (!backward)
      moved[other] = data[lane];
    else if (active >> other & 1)
      moved[lane] = data[other];
  }
  FOR_EACH_LANE (lane, active)
    write_lane(self, &memory->result, lane, moved[lane]);
}

void sim_execute_permute(wave *self, const instruction *inst) {
  permute(self, &inst->memory, false);
}

void sim_execute_backward_permute(wave *self, const instruction *inst) {
  permute(self, &inst->memory, true);
}
