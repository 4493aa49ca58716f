// The syntax of the disassembler's text: names, operands and modifiers.
#include "simulator/gpu/decode.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>

bool sim_skip(const char **text, const char *prefix) {
  size_t length = strlen(prefix);
  if (strncmp(*text, prefix, length) != 0)
    return false;
  *text += length;
  return true;
}

static bool match_one(const char *pattern, const char *name, unsigned *width) {
  for (; *pattern && *pattern != ' '; ++pattern) {
    if (*pattern == '*')
      return true;
    if (*pattern == '#') {
      *width = sim_skip(&name, "16") ? 16 : sim_skip(&name, "32") ? 32 : sim_skip(&name, "64") * 64;
      if (!*width)
        return false;
    } else if (*name && (*name == *pattern || *pattern == '?')) {
      ++name;
    } else {
      return false;
    }
  }
  return !*name;
}

bool sim_match(const char *patterns, const char *name, unsigned *width) {
  for (const char *at = patterns;; ++at) {
    unsigned found = 32;
    if (match_one(at, name, &found)) {
      if (width)
        *width = found;
      return true;
    }
    at = strchr(at, ' ');
    if (!at)
      return false;
  }
}

void sim_reject(parser *self, const char *what, const char *word) {
  if (!*self->problem)
    snprintf(self->problem, sizeof self->problem, "unsupported %s '%.64s'", what, word);
}

// Ends the word at `*text` and moves past it. Brackets hold a word together.
static char *cut_word(char **text, bool *comma) {
  char *word = *text + strspn(*text, " \t"), *at = word;
  for (int depth = 0; *at && (depth || (*at != ' ' && *at != ',')); ++at)
    depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
  *comma = *at == ',';
  *text = *at ? at + 1 : at;
  *at = '\0';
  return word;
}

// Operands are separated by commas, and modifiers follow them without.
void sim_split(parser *self, char *text) {
  bool comma;
  snprintf(self->name, sizeof self->name, "%s", cut_word(&text, &comma));
  self->operand_count = self->operands_taken = self->modifier_count = 0;
  for (bool is_operand = true;; is_operand = comma) {
    char *word = cut_word(&text, &comma);
    unsigned *count = is_operand ? &self->operand_count : &self->modifier_count;
    if (!*word)
      return;
    if (*count == MAX_WORDS)
      sim_reject(self, "operand", word);
    else
      (is_operand ? self->operands : self->modifiers)[(*count)++] = word;
  }
}

const char *sim_take_word(parser *self) {
  if (self->operands_taken < self->operand_count)
    return self->operands[self->operands_taken++];
  sim_reject(self, "form of", self->name);
  return "";
}

operand sim_scalar_register(unsigned reg, operand_type type, unsigned bits) {
  return (operand){.file = FILE_SCALAR,
                   .reg = reg,
                   .count = bits > 32 ? 2 : 1,
                   .type = type,
                   .bits = bits,
                   .field_bits = bits};
}

static bool parse_named(const char **text, operand *result) {
  static const struct {
    const char *name;
    unsigned reg, count;
  } registers[] = {
      {"vcc_lo", REG_VCC, 1},
      {"vcc_hi", REG_VCC + 1, 1},
      {"vcc", REG_VCC, 2},
      {"exec_lo", REG_EXEC, 1},
      {"exec_hi", REG_EXEC + 1, 1},
      {"exec", REG_EXEC, 2},
      {"flat_scratch_lo", REG_FLAT_SCRATCH, 1},
      {"flat_scratch_hi", REG_FLAT_SCRATCH + 1, 1},
      {"flat_scratch", REG_FLAT_SCRATCH, 2},
      {"m0", REG_M0, 1},
      {"src_scc", REG_SCC, 1},
  };
  for (size_t i = 0; i < COUNT_OF(registers); ++i)
    if (sim_skip(text, registers[i].name)) {
      result->file = FILE_SCALAR;
      result->reg = registers[i].reg;
      result->count = registers[i].count;
      return true;
    }
  if (sim_skip(text, "src_shared_base"))
    result->constant = (uint64_t)SHARED_APERTURE << 32;
  else if (sim_skip(text, "src_private_base"))
    result->constant = (uint64_t)PRIVATE_APERTURE << 32;
  else if (sim_skip(text, "null"))
    result->reg = REG_DISCARD;
  else
    return false;
  return true;
}

// "v7", "v7.h" or "v[4:7]".
static bool parse_numbered(const char **text, operand *result) {
  static const struct {
    const char *prefix;
    operand_file file;
    unsigned first, count;
  } banks[] = {{"v", FILE_VECTOR, 0, REG_ACCUMULATOR},
               {"s", FILE_SCALAR, 0, REG_VCC},
               {"a", FILE_VECTOR, REG_ACCUMULATOR, VECTOR_REGISTERS - REG_ACCUMULATOR},
               {"ttmp", FILE_SCALAR, REG_TTMP, REG_EXEC - REG_TTMP}};
  for (size_t i = 0; i < COUNT_OF(banks); ++i) {
    const char *at = *text;
    if (!sim_skip(&at, banks[i].prefix) || !isdigit((unsigned char)at[*at == '[']))
      continue;
    bool range = sim_skip(&at, "[");
    char *end;
    unsigned long first = strtoul(at, &end, 10);
    unsigned long last = range && *end == ':' ? strtoul(end + 1, &end, 10) : first;
    *text = end;
    if ((range && !sim_skip(text, "]")) || last < first || last >= banks[i].count)
      return false;
    result->file = banks[i].file;
    result->reg = banks[i].first + first;
    result->count = last - first + 1;
    if (sim_skip(text, ".h"))
      result->field_shift = 16;
    else
      sim_skip(text, ".l");
    return true;
  }
  return false;
}

static uint64_t encode_inline_float(double number, const operand *as) {
  if (as->type == TYPE_TWO_BFLOATS)
    return sim_encode_float(number, 32) >> 16;
  bool half = as->type == TYPE_TWO_HALVES || (as->bits == 16 && as->type == TYPE_FLOAT);
  return sim_encode_float(number, as->bits == 64 ? 64 : half ? 16 : 32);
}

// Inline constants are printed in decimal, and have the operand's width. Literals are printed in
// hexadecimal and have 32 bits: the high half of a double, or the low half of an integer.
static bool parse_constant(const char **text, operand *result) {
  char *end;
  uint64_t value = strtoull(*text, &end, 0);
  bool literal = strncmp(*text, "0x", 2) == 0 && value <= UINT32_MAX;
  if (*end == '.') {
    double number = strtod(*text, &end);
    // 1/(2 pi) is printed with too few digits.
    if (number > 0.159 && number < 0.16)
      number = 0x1.45f306dc9c882p-3;
    value = encode_inline_float(number, result);
  } else if (literal && result->bits == 64) {
    value =
        result->type == TYPE_FLOAT ? value << 32 : extend(value, 32, result->type == TYPE_SIGNED);
  }
  result->constant = value;
  bool parsed = end != *text;
  *text = end;
  return parsed;
}

// A 16-bit operand of a short encoding uses the top bit of its register number for the high half.
// LLVM 19 often prints that as a register from v128 up.
static void correct_half_register(const parser *self, operand *result) {
  if (self->generation >= 11 && result->file == FILE_VECTOR && result->bits == 16 &&
      result->reg >= 128 && strcmp(self->encoding, "_e32") == 0) {
    result->reg -= 128;
    result->field_shift = 16;
  }
}

static void note_use(instruction *inst, const operand *vector) {
  uint16_t *used = vector->reg < REG_ACCUMULATOR ? &inst->vgprs_used : &inst->agprs_used;
  unsigned end = vector->reg % REG_ACCUMULATOR + vector->count;
  if (end > *used)
    *used = end;
}

operand sim_take_operand(parser *self, operand_type type, unsigned bits) {
  const char *word = sim_take_word(self), *at = word;
  operand result = {.file = FILE_CONSTANT, .type = type, .bits = bits, .field_bits = bits};
  if (strcmp(word, "off") == 0)
    return (operand){0};
  result.negate =
      sim_skip(&at, "neg(") || (!isdigit((unsigned char)at[*at == '-']) && sim_skip(&at, "-"));
  result.negate_second = result.negate;
  result.absolute = sim_skip(&at, "|");
  result.field_signed = sim_skip(&at, "sext(");
  sim_skip(&at, "lit(");
  if (!(parse_numbered(&at, &result) || parse_named(&at, &result) ||
        parse_constant(&at, &result)) ||
      at[strspn(at, "|)")])
    sim_reject(self, "operand", word);
  correct_half_register(self, &result);
  if (result.file == FILE_VECTOR)
    note_use(self->inst, &result);
  return result;
}

operand sim_take_registers(parser *self, operand_file file, unsigned count) {
  operand result = sim_take_operand(self, TYPE_UNSIGNED, count > 1 ? 64 : 32);
  if (result.file != file || result.count != count)
    sim_reject(self, "form of", self->name);
  return result;
}

const char *sim_take_modifier(parser *self, const char *name) {
  for (unsigned i = 0; i < self->modifier_count; ++i) {
    const char *at = self->modifiers[i];
    if (sim_skip(&at, name) && (!*at || sim_skip(&at, ":"))) {
      self->modifiers[i] = self->modifiers[--self->modifier_count];
      return at;
    }
  }
  return NULL;
}

int32_t sim_take_number(parser *self, const char *name) {
  const char *text = sim_take_modifier(self, name);
  if (!text)
    return 0;
  char *end;
  long value = strtol(text, &end, 0);
  if (*end || end == text)
    sim_reject(self, "modifier", name);
  return (int32_t)value;
}

unsigned sim_parse_list(const char *text, unsigned entry_bits, unsigned *length) {
  unsigned packed = *text == '[' ? 0 : strtoul(text, NULL, 0), count = 0;
  for (const char *at = text; *text == '[' && *at; ++at)
    if (isdigit((unsigned char)*at))
      packed |= (unsigned)(*at - '0') << entry_bits * count++;
  if (length)
    *length = count;
  return packed;
}

unsigned sim_take_bits(parser *self, const char *name, unsigned otherwise, unsigned *length) {
  const char *text = sim_take_modifier(self, name);
  unsigned bits = sim_parse_list(text ? text : "", 1, length);
  return text ? bits : otherwise;
}
