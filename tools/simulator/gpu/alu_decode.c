// Binds a row of operations.def to an instruction's operands and modifiers.
#include "simulator/gpu/decode.h"

#include <stdio.h>
#include <stdlib.h>

// What the name says beyond the operation.
typedef struct variant {
  const operation *row;
  unsigned width;
  bool writes_exec;    // v_cmpx_*
  bool short_constant; // s_cmpk_*
  bool packed;         // v_pk_*
  bool mixed;          // *_mix*: each source is a float or a half.
  unsigned halves;     // For those, which sources are halves.
} variant;

static operand exec_register(operand_type type, unsigned bits) {
  return sim_scalar_register(REG_EXEC, type, bits);
}

// A signature's word such as "u32" or "f#", as an operand with only its type.
static operand parse_type(const char *word, unsigned width) {
  unsigned bits = word[1] == '#' ? width : strtoul(word + 1, NULL, 10);
  return (operand){.type = *word, .bits = bits, .field_bits = bits};
}

static const char *next_word(const char *signature) {
  signature += strcspn(signature, " ");
  return signature + (*signature == ' ');
}

void sim_bind_types(alu_step *step, const operation *row, unsigned width) {
  *step = (alu_step){.compute = row->compute, .width = width};
  step->result = parse_type(row->signature, width);
  for (const char *word = next_word(next_word(row->signature)); *word; word = next_word(word))
    step->sources[step->source_count++] = parse_type(word, width);
}

static operand take_mask(parser *self) {
  // A dual instruction does not spell out its mask.
  if (strcmp(self->encoding, "_dual") == 0)
    return sim_scalar_register(REG_VCC, TYPE_MASK, self->lanes);
  return sim_take_operand(self, TYPE_MASK, self->lanes);
}

static operand take_outcome(parser *self, const variant *kind) {
  if (self->inst->alu.scalar)
    return sim_scalar_register(REG_SCC, TYPE_UNSIGNED, 32);
  return kind->writes_exec && self->generation >= 10 ? exec_register(TYPE_MASK, self->lanes)
                                                     : take_mask(self);
}

// The operand for one word of a signature. `source` counts the sources, and is -1 for a result.
static operand take_for(parser *self, const variant *kind, const alu_step *step, const char *word,
                        int source) {
  if (sim_skip(&word, "mask"))
    return take_mask(self);
  if (sim_skip(&word, "test"))
    return take_outcome(self, kind);
  if (sim_skip(&word, "scc"))
    return sim_scalar_register(REG_SCC, TYPE_UNSIGNED, 32);
  if (sim_skip(&word, "exec"))
    return exec_register(TYPE_UNSIGNED, kind->width);
  if (sim_skip(&word, "old"))
    return step->result;
  operand typed = parse_type(word, kind->width);
  if (source >= 0 && (kind->halves >> source & 1 || (kind->short_constant && source == 1)))
    typed.bits = 16;
  return sim_take_operand(self, typed.type, typed.bits);
}

static void take_operands(parser *self, const variant *kind, alu_step *step, const char *word) {
  *step = (alu_step){.compute = kind->row->compute, .width = kind->width, .scale = 1};
  step->result = take_for(self, kind, step, word, -1);
  word = next_word(word);
  if (*word != '=') {
    step->flag = take_for(self, kind, step, word, -1);
    word = next_word(word);
  }
  for (word = next_word(word); *word && *word != ':'; word = next_word(word), ++step->source_count)
    step->sources[step->source_count] = take_for(self, kind, step, word, step->source_count);
  if (sim_skip(&word, ":"))
    step->modifier = sim_take_bits(self, word, 0, NULL);
}

static void take_selection(parser *self, const char *name, operand *target) {
  const char *text = sim_take_modifier(self, name);
  if (!text || strcmp(text, "DWORD") == 0)
    return;
  unsigned bits = sim_skip(&text, "BYTE_") ? 8 : sim_skip(&text, "WORD_") * 16;
  unsigned shift = bits * (unsigned)(*text - '0');
  if (!bits || shift >= 32)
    sim_reject(self, "modifier", name);
  target->field_bits = bits;
  target->field_shift = shift;
}

static void take_sdwa(parser *self, alu_step *step) {
  take_selection(self, "src0_sel", &step->sources[0]);
  take_selection(self, "src1_sel", &step->sources[1]);
  take_selection(self, "dst_sel", &step->result);
  const char *unused = sim_take_modifier(self, "dst_unused");
  step->result.keep_rest = unused && strcmp(unused, "UNUSED_PRESERVE") == 0;
  step->result.field_signed = unused && strcmp(unused, "UNUSED_SEXT") == 0;
}

static void select_half(parser *self, operand *target, bool high) {
  if (high && target->bits != 16)
    sim_reject(self, "modifier", "op_sel");
  else if (high)
    target->field_shift = 16;
}

// One bit of op_sel for each source, then one for the result.
static void take_halves(parser *self, const variant *kind, alu_step *step) {
  unsigned length, high = sim_take_bits(self, "op_sel", 0, &length);
  if (length && !kind->mixed && step->result.type != TYPE_MASK)
    select_half(self, &step->result, high >> --length & 1);
  for (unsigned i = 0; i < length && i < step->source_count; ++i)
    select_half(self, &step->sources[i], high >> i & 1);
  if (strstr(self->name, "_mixhi_"))
    step->result.field_shift = 16;
  if (strstr(kind->row->signature, " old") && step->source_count == MAX_SOURCES)
    step->sources[MAX_SOURCES - 1].field_shift = step->result.field_shift;
  // The instructions that gfx9 inherited clear the other half. Its own, and all later ones, keep it.
  bool inherited = self->generation == 9 && (*self->encoding || strstr(self->name, "_legacy_"));
  step->result.keep_rest = step->result.bits == 16 && !inherited;
}

static void take_output_modifiers(parser *self, alu_step *step) {
  step->clamp = sim_take_modifier(self, "clamp");
  if (step->result.type == TYPE_FLOAT) {
    int32_t multiplier = sim_take_number(self, "mul"), divisor = sim_take_number(self, "div");
    step->scale = multiplier ? multiplier : divisor ? 1.0f / divisor : 1;
  } else if (step->clamp && (step->result.bits > 32 || step->result.type == TYPE_MASK)) {
    sim_reject(self, "modifier", "clamp");
  }
}

static void narrow_to_half(operand *target, bool high) {
  if (target->bits == 16) {
    target->field_shift = high * 16;
    target->keep_rest = true;
  } else if (target->file == FILE_CONSTANT) {
    target->constant = high ? target->constant >> 32 : target->constant;
  } else {
    target->reg += high;
    target->count = 1;
  }
}

// A packed instruction is its plain operation on the low halves and on the high halves.
static void split_packed(parser *self, alu_step *steps) {
  unsigned high[] = {sim_take_bits(self, "op_sel", 0, NULL),
                     sim_take_bits(self, "op_sel_hi", ~0u, NULL)};
  unsigned negated[] = {sim_take_bits(self, "neg_lo", 0, NULL),
                        sim_take_bits(self, "neg_hi", 0, NULL)};
  bool move = strcmp(self->name, "v_pk_mov_b32") == 0;
  if (move)
    high[1] = high[0] >> 1;
  steps[1] = steps[0];
  if (move)
    steps[1].sources[0] = sim_take_operand(self, TYPE_UNSIGNED, 32);
  for (unsigned half = 0; half < 2; ++half) {
    narrow_to_half(&steps[half].result, half);
    for (unsigned i = 0; i < steps[half].source_count; ++i) {
      narrow_to_half(&steps[half].sources[i], high[half] >> i & 1);
      steps[half].sources[i].negate = negated[half] >> i & 1;
    }
  }
}

// A dot product has the modifiers of a packed instruction, and a third source that is one value.
static void take_dot_modifiers(parser *self, alu_step *step) {
  unsigned first_high = sim_take_bits(self, "op_sel", 0, NULL);
  unsigned second_high = sim_take_bits(self, "op_sel_hi", ~0u, NULL);
  unsigned first_negated = sim_take_bits(self, "neg_lo", 0, NULL);
  unsigned second_negated = sim_take_bits(self, "neg_hi", 0, NULL);
  for (unsigned i = 0; i < step->source_count; ++i) {
    operand *source = &step->sources[i];
    if (!holds_two(source) && source->type != TYPE_FLOAT && (first_high | first_negated) >> i & 1)
      sim_reject(self, "form of", self->name);
    source->field_shift = holds_two(source) && first_high >> i & 1 ? 16 : 0;
    source->second_is_low = !(second_high >> i & 1);
    source->negate |= first_negated >> i & 1;
    source->negate_second |= second_negated >> i & 1;
  }
}

alu_step sim_copy_step(operand result, operand source) {
  unsigned width;
  return (alu_step){.compute = sim_find_operation("v_mov_b32", &width)->compute,
                    .result = result,
                    .sources = {source},
                    .source_count = 1,
                    .scale = 1};
}

static void check_result(parser *self, operand *result) {
  if (result->file == FILE_CONSTANT && result->reg == REG_DISCARD)
    *result = sim_scalar_register(REG_DISCARD, result->type, result->bits);
  if (result->file == FILE_CONSTANT || (result->file == FILE_VECTOR && result->type == TYPE_MASK))
    sim_reject(self, "form of", self->name);
}

// A row that gives an operand the wrong width must not pass unnoticed.
static void check_step(parser *self, alu_step *step) {
  check_result(self, &step->result);
  check_result(self, &step->flag);
  for (unsigned i = 0; i <= step->source_count; ++i) {
    const operand *each = i < step->source_count ? &step->sources[i] : &step->result;
    if (each->file != FILE_CONSTANT && each->count != (each->bits > 32 ? 2 : 1))
      sim_reject(self, "form of", self->name);
  }
}

static bool find_variant(parser *self, variant *kind) {
  const char *rest = self->name;
  kind->writes_exec = sim_skip(&rest, "v_cmpx_");
  kind->short_constant = sim_skip(&rest, "s_cmpk_");
  kind->packed = sim_skip(&rest, "v_pk_");
  const char *prefix = kind->writes_exec      ? "v_cmp_"
                       : kind->short_constant ? "s_cmp_"
                       : kind->packed         ? "v_"
                                              : "";
  char name[2 * MAX_NAME];
  snprintf(name, sizeof name, "%s%s", prefix, rest);
  kind->row = sim_find_operation(name, &kind->width);
  kind->mixed = strstr(name, "_mix");
  if (kind->mixed)
    kind->halves = sim_take_bits(self, "op_sel_hi", 0, NULL);
  return kind->row;
}

// Returns how many steps it made.
static unsigned make_steps(parser *self, const variant *kind, alu_step *steps) {
  const char *signature = kind->row->signature;
  bool saves_exec = sim_skip(&signature, "saved ");
  if (saves_exec)
    steps[1] = sim_copy_step(sim_take_operand(self, TYPE_UNSIGNED, kind->width),
                             exec_register(TYPE_UNSIGNED, kind->width));
  take_operands(self, kind, steps, signature);
  take_output_modifiers(self, steps);
  sim_take_dpp(self, steps);
  if (kind->packed)
    split_packed(self, steps);
  else if (sim_match("v_dot*", self->name, NULL) && steps->result.bits == 32)
    take_dot_modifiers(self, steps);
  else if (strcmp(self->encoding, "_sdwa") == 0)
    take_sdwa(self, steps);
  else if (!self->inst->alu.scalar)
    take_halves(self, kind, steps);

  if (kind->writes_exec && self->generation == 9) {
    steps[1] = steps[0];
    steps[1].result = exec_register(TYPE_MASK, self->lanes);
  } else if (sim_match("v_swap_b#", self->name, NULL)) {
    steps[1] = sim_copy_step(steps->sources[0], steps->result);
    steps[1].result.keep_rest = true;
  } else if (!kind->packed && !saves_exec) {
    return 1;
  }
  return 2;
}

bool sim_decode_alu(parser *self) {
  alu_instruction *alu = &self->inst->alu;
  variant kind = {0};
  if (!find_variant(self, &kind))
    return false;
  alu->scalar = *self->name == 's' || strncmp(self->name, "v_s_", strlen("v_s_")) == 0;
  alu->indexed = strstr(self->name, "_movrels_")   ? INDEX_SOURCE0
                 : strstr(self->name, "_movreld_") ? INDEX_RESULT
                                                   : 0;
  alu_step steps[2];
  unsigned count = make_steps(self, &kind, steps);
  for (unsigned i = 0; i < count && alu->step_count < COUNT_OF(alu->steps); ++i) {
    check_step(self, &steps[i]);
    alu->steps[alu->step_count++] = steps[i];
  }
  self->inst->execute = sim_execute_alu;
  return true;
}
