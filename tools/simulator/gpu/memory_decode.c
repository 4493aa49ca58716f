// Decodes loads, stores and atomics. A name is a space, an action, and a format or an operation.
#include "simulator/gpu/decode.h"
#include "simulator/gpu/order.h"

#include <stdio.h>

static const struct {
  const char *prefix;
  address_space space;
} spaces[] = {{"global_", SPACE_GLOBAL},
              {"flat_", SPACE_FLAT},
              {"scratch_", SPACE_SCRATCH},
              {"buffer_", SPACE_BUFFER},
              {"ds_", SPACE_LDS}};

typedef enum register_part { WHOLE, LOW_HALF, HIGH_HALF } register_part;

typedef struct data_format {
  const char *names;
  unsigned size;
  bool is_signed;
  register_part part;
} data_format;

static const data_format formats[] = {
    {"b32 dword", 4, false, WHOLE},
    {"b64 dwordx2", 8, false, WHOLE},
    {"b96 dwordx3", 12, false, WHOLE},
    {"b128 dwordx4", 16, false, WHOLE},
    {"b256 dwordx8", 32, false, WHOLE},
    {"b512 dwordx16", 64, false, WHOLE},
    {"u8 b8 ubyte byte", 1, false, WHOLE},
    {"i8 sbyte", 1, true, WHOLE},
    {"u16 b16 ushort short", 2, false, WHOLE},
    {"i16 sshort", 2, true, WHOLE},
    {"d16_u8 u8_d16 ubyte_d16", 1, false, LOW_HALF},
    {"d16_i8 i8_d16 sbyte_d16", 1, true, LOW_HALF},
    {"d16_b16 u16_d16 short_d16", 2, false, LOW_HALF},
    {"d16_hi_u8 d16_hi_b8 u8_d16_hi b8_d16_hi ubyte_d16_hi byte_d16_hi", 1, false, HIGH_HALF},
    {"d16_hi_i8 i8_d16_hi sbyte_d16_hi", 1, true, HIGH_HALF},
    {"d16_hi_b16 u16_d16_hi b16_d16_hi short_d16_hi", 2, false, HIGH_HALF},
};

static const data_format *find_format(const char *name) {
  for (size_t i = 0; i < COUNT_OF(formats); ++i)
    if (sim_match(formats[i].names, name, NULL))
      return &formats[i];
  return NULL;
}

static operand take_data(parser *self, operand_file file, const data_format *format,
                         unsigned copies) {
  operand data = sim_take_registers(self, file, (format->size + 3) / 4 * copies);
  data.type = format->is_signed ? TYPE_SIGNED : TYPE_UNSIGNED;
  data.keep_rest = format->part != WHOLE;
  data.field_bits = data.keep_rest ? 16 : 32;
  data.field_shift = format->part == HIGH_HALF ? 16 : 0;
  return data;
}

static operand take_address(parser *self) { return sim_take_operand(self, TYPE_UNSIGNED, 32); }

// What follows the index and the data.
static void take_base(parser *self, memory_instruction *memory) {
  if (memory->space == SPACE_BUFFER) {
    memory->index = take_address(self);
    memory->resource = sim_take_registers(self, FILE_SCALAR, 4);
    sim_take_modifier(self, "offen");
  }
  if (memory->space != SPACE_FLAT && memory->space != SPACE_LDS)
    memory->base = take_address(self);
  if (memory->offset_count == 1)
    memory->offsets[0] = sim_take_number(self, "offset");
  memory->policy = sim_take_cache_policy(self);
}

static void take_index(parser *self, memory_instruction *memory) {
  if (memory->space != SPACE_BUFFER)
    memory->index = take_address(self);
}

static bool decode_transfer(parser *self, memory_instruction *memory, const char *rest, bool load) {
  unsigned stride = sim_skip(&rest, "2st64") ? 64 : sim_skip(&rest, "2");
  const data_format *format = sim_skip(&rest, "_") ? find_format(rest) : NULL;
  if (!format)
    return false;
  memory->size = format->size;
  if (stride) {
    memory->offset_count = 2;
    memory->offsets[0] = sim_take_number(self, "offset0") * stride * format->size;
    memory->offsets[1] = sim_take_number(self, "offset1") * stride * format->size;
  }
  if (load)
    memory->result = take_data(self, FILE_VECTOR, format, memory->offset_count);
  take_index(self, memory);
  for (unsigned i = 0; !load && i < memory->offset_count; ++i)
    memory->data[i] = take_data(self, FILE_VECTOR, format, 1);
  take_base(self, memory);
  self->inst->execute = load ? sim_execute_load : sim_execute_store;
  return true;
}

// "add_rtn_u32", "add_u32", "add" and "add_x2" all name a row such as "atomic_add_u32".
static const operation *find_atomic(const char *rest, unsigned *width) {
  int length = (int)strcspn(rest, "_");
  const char *type = rest + length;
  sim_skip(&type, "_rtn");
  char name[2 * MAX_NAME];
  snprintf(name, sizeof name, "atomic_%.*s%s", length, rest,
           !*type                     ? "_b32"
           : strcmp(type, "_x2") == 0 ? "_b64"
                                      : type);
  return sim_find_operation(name, width);
}

// A buffer atomic has no operand for the old value, which replaces the data if it is asked for.
static bool take_return_flag(parser *self) {
  const char *hint = sim_take_modifier(self, "th");
  return hint ? strstr(hint, "RETURN") != NULL
              : sim_take_modifier(self, "glc") || sim_take_modifier(self, "sc0");
}

static bool decode_atomic(parser *self, memory_instruction *memory, const char *rest) {
  unsigned width;
  const operation *row = find_atomic(rest, &width);
  if (!row || width < 32)
    return false;
  sim_bind_types(&memory->atomic, row, width);
  memory->size = width / 8;
  unsigned words = width / 32, values = memory->atomic.source_count - 1;
  bool lds = memory->space == SPACE_LDS;
  unsigned without_result = lds ? 1 + values : memory->space == SPACE_FLAT ? 2 : 3;
  if (memory->space != SPACE_BUFFER && self->operand_count > without_result)
    memory->result = sim_take_registers(self, FILE_VECTOR, words);
  take_index(self, memory);
  // LDS takes the two values of a compare-and-swap as two operands, the other spaces as one.
  memory->data[0] = sim_take_registers(self, FILE_VECTOR, lds ? words : words * values);
  memory->data[0].count = words;
  if (values == 2 && lds) {
    memory->data[1] = sim_take_registers(self, FILE_VECTOR, words);
  } else if (values == 2) {
    memory->data[1] = memory->data[0];
    memory->data[1].reg += words;
  }
  if (memory->space == SPACE_BUFFER && take_return_flag(self))
    memory->result = memory->data[0];
  take_base(self, memory);
  self->inst->execute = sim_execute_atomic;
  return true;
}

static bool decode_permute(parser *self, memory_instruction *memory, instruction_handler *execute) {
  memory->result = sim_take_registers(self, FILE_VECTOR, 1);
  take_index(self, memory);
  memory->data[0] = sim_take_registers(self, FILE_VECTOR, 1);
  take_base(self, memory);
  self->inst->execute = execute;
  return true;
}

static bool decode_scalar_load(parser *self, memory_instruction *memory, const char *rest) {
  const data_format *format = find_format(rest);
  if (!format)
    return false;
  memory->size = format->size;
  memory->result = take_data(self, FILE_SCALAR, format, 1);
  memory->base = sim_take_registers(self, FILE_SCALAR, 2);
  memory->index = take_address(self);
  memory->offsets[0] = sim_take_number(self, "offset");
  memory->policy = sim_take_cache_policy(self);
  self->inst->execute = sim_execute_scalar_load;
  return true;
}

bool sim_decode_memory(parser *self) {
  memory_instruction *memory = &self->inst->memory;
  const char *rest = self->name;
  if (sim_skip(&rest, "s_load_"))
    return decode_scalar_load(self, memory, rest);
  for (size_t i = 0; i < COUNT_OF(spaces); ++i) {
    if (!sim_skip(&rest, spaces[i].prefix))
      continue;
    memory->space = spaces[i].space;
    memory->offset_count = 1;
    bool load = sim_skip(&rest, "load");
    if (load || (!strstr(rest, "xchg") && sim_skip(&rest, "store")))
      return decode_transfer(self, memory, rest, load);
    if (strcmp(rest, "permute_b32") == 0)
      return decode_permute(self, memory, sim_execute_permute);
    if (strcmp(rest, "bpermute_b32") == 0)
      return decode_permute(self, memory, sim_execute_backward_permute);
    sim_skip(&rest, "atomic_");
    return decode_atomic(self, memory, rest);
  }
  return false;
}
