// Executes arithmetic: reads the sources of all active lanes, computes, and writes the results.
// A scalar instruction is the same with one lane.
#include "simulator/gpu/state.h"

#include <math.h>

// The MODE register says for each width whether subnormal inputs (bit 0) and outputs (1) are kept.
static uint64_t flush(const wave *self, uint64_t encoded, unsigned bits, bool output) {
  bool kept = self->s.mode >> (MODE_DENORMAL_SHIFT + 2 * (bits != 32) + output) & 1;
  return !kept && sim_is_subnormal(encoded, bits) ? encoded & UINT64_C(1) << (bits - 1) : encoded;
}

static uint64_t select_two(const operand *source, uint64_t raw) {
  if (source->absolute)
    raw &= 0x7fff7fff;
  uint64_t first = low_bits(raw >> source->field_shift, 16) ^ source->negate << 15;
  uint64_t second = low_bits(source->second_is_low ? raw : raw >> 16, 16);
  return first | (second ^ source->negate_second << 15) << 16;
}

uint64_t sim_to_value(const wave *self, const operand *source, uint64_t raw) {
  if (holds_two(source))
    return select_two(source, raw);
  uint64_t sign = UINT64_C(1) << (source->bits - 1);
  raw = extend(raw >> source->field_shift, source->field_bits, source->field_signed);
  if (source->absolute)
    raw &= ~sign;
  if (source->negate)
    raw ^= sign;
  raw = extend(raw, source->bits, source->type == TYPE_SIGNED);
  if (source->type != TYPE_FLOAT)
    return raw;
  return double_bits(sim_decode_float(flush(self, raw, source->bits, false), source->bits));
}

uint64_t sim_from_value(const wave *self, const operand *result, uint64_t value) {
  if (result->type != TYPE_FLOAT)
    return low_bits(value, result->bits);
  return flush(self, sim_encode_float(as_double(value), result->bits), result->bits, true);
}

uint32_t sim_insert_field(const operand *result, uint32_t old, uint64_t value) {
  uint64_t field = low_bits(UINT64_MAX, result->field_bits) << result->field_shift;
  uint64_t placed = extend(value, result->field_bits, result->field_signed) << result->field_shift;
  return (uint32_t)(result->keep_rest ? (old & ~field) | (placed & field) : placed);
}

static bool is_whole_unsigned(const operand *each) {
  return each->type == TYPE_UNSIGNED && each->field_bits == 32 * each->count && !each->absolute &&
         !each->negate;
}

static void read_source(const wave *self, const operand *source, unsigned first, unsigned end,
                        uint64_t *restrict values) {
  if (source->type == TYPE_MASK) {
    uint64_t mask = read_raw(self, source, 0);
    for (unsigned lane = first; lane < end; ++lane)
      values[lane] = mask >> lane & 1;
  } else if (source->file != FILE_VECTOR) {
    uint64_t value = read_raw(self, source, 0);
    if (!is_whole_unsigned(source))
      value = sim_to_value(self, source, value);
    for (unsigned lane = first; lane < end; ++lane)
      values[lane] = value;
  } else {
    const uint32_t *low = self->v[source->reg];
    for (size_t lane = first; lane < end; ++lane)
      values[lane] = low[lane];
    for (size_t lane = first; source->count > 1 && lane < end; ++lane)
      values[lane] |= (uint64_t)self->v[source->reg + 1][lane] << 32;
    if (!is_whole_unsigned(source))
      for (unsigned lane = first; lane < end; ++lane)
        values[lane] = sim_to_value(self, source, values[lane]);
  }
}

static void write_result(wave *self, const operand *result, uint64_t active,
                         const uint64_t *values) {
  if (result->type == TYPE_MASK) {
    uint64_t mask = 0;
    FOR_EACH_LANE (lane, active)
      mask |= (values[lane] & 1) << lane;
    write_scalar(self, result, mask);
  } else if (result->file == FILE_SCALAR) {
    write_scalar(self, result, sim_from_value(self, result, values[0]));
  } else if (is_whole_unsigned(result) && active == low_bits(UINT64_MAX, self->run->lanes)) {
    for (unsigned word = 0; word < result->count; ++word) {
      uint32_t *restrict reg = self->v[result->reg + word];
      for (size_t lane = 0, end = self->run->lanes; lane < end; ++lane)
        reg[lane] = (uint32_t)(values[lane] >> 32 * word);
    }
  } else if (is_whole_unsigned(result)) {
    FOR_EACH_LANE (lane, active)
      write_lane(self, result, lane, values[lane]);
  } else {
    FOR_EACH_LANE (lane, active) {
      uint64_t raw = sim_from_value(self, result, values[lane]);
      if (result->count == 1)
        raw = sim_insert_field(result, self->v[result->reg][lane], raw);
      write_lane(self, result, lane, raw);
    }
  }
}

static uint64_t scale_and_clamp(const alu_step *step, uint64_t value) {
  if (step->result.type == TYPE_FLOAT) {
    double scaled = as_double(value) * step->scale;
    return double_bits(!step->clamp ? scaled : scaled > 0 ? fmin(scaled, 1) : 0);
  }
  bool is_signed = step->result.type == TYPE_SIGNED;
  int64_t most = (int64_t)low_bits(UINT64_MAX, step->result.bits - is_signed);
  int64_t least = is_signed ? -most - 1 : 0, exact = (int64_t)value;
  return (uint64_t)(exact < least ? least : exact > most ? most : exact);
}

// Returns the lanes that write their result.
static uint64_t compute(const wave *self, const alu_step *step, uint64_t active,
                        lane_values *values) {
  values->first = active ? __builtin_ctzll(active) : 0;
  values->end = active ? MAX_LANES - __builtin_clzll(active) : 0;
  values->width = step->width;
  values->modifier = step->modifier;
  for (unsigned i = 0; i < step->source_count; ++i)
    read_source(self, &step->sources[i], values->first, values->end, values->sources[i]);
  if (step->exchange.pattern)
    active = sim_read_other_lanes(self, step, active, values->sources[0]);
  step->compute(values);
  if (step->clamp || step->scale != 1)
    FOR_EACH_LANE (lane, active)
      values->result[lane] = scale_and_clamp(step, values->result[lane]);
  return active;
}

static void offset_register(wave *self, operand *target, bool scalar) {
  if (target->file != (scalar ? FILE_SCALAR : FILE_VECTOR))
    return;
  uint32_t m0 = self->s.regs[REG_M0];
  uint64_t reg = target->reg + (uint64_t)(self->s.indexed && !scalar ? m0 & 0xff : m0);
  if (reg + target->count > (scalar ? REG_VCC : self->run->vgprs))
    sim_fail(self, SIM_FAULT, "the register index %u is out of range", m0);
  target->reg = reg;
}

static void execute_steps(wave *self, const alu_instruction *alu) {
  uint64_t active = alu->scalar ? 1 : lane_mask(self, REG_EXEC);
  lane_values *values = self->run->values;
  uint64_t writers[COUNT_OF(alu->steps)];
  for (unsigned i = 0; i < alu->step_count; ++i)
    writers[i] = compute(self, &alu->steps[i], active, &values[i]);
  for (unsigned i = 0; i < alu->step_count; ++i) {
    write_result(self, &alu->steps[i].result, writers[i], values[i].result);
    if (alu->steps[i].flag.file)
      write_result(self, &alu->steps[i].flag, writers[i], values[i].flag);
  }
}

void sim_execute_alu(wave *self, const instruction *inst) {
  unsigned indexed = inst->alu.indexed | (inst->alu.scalar ? 0 : self->s.indexed);
  if (!indexed) {
    execute_steps(self, &inst->alu);
    return;
  }
  alu_instruction moved = inst->alu;
  for (unsigned i = 0; i < MAX_SOURCES; ++i)
    if (indexed & INDEX_SOURCE0 << i)
      offset_register(self, &moved.steps->sources[i], moved.scalar);
  if (indexed & INDEX_RESULT)
    offset_register(self, &moved.steps->result, moved.scalar);
  execute_steps(self, &moved);
}
