// Registers, operands, and the arithmetic that is bound to them.
#ifndef HCPRINTF_SIM_ALU_H
#define HCPRINTF_SIM_ALU_H

#include "simulator/gpu/numbers.h"

enum { MAX_LANES = 64, MAX_SOURCES = 3 };

// Indices into a wave's scalar registers. All but REG_M0 and REG_SCC start a pair or more.
enum {
  REG_VCC = 106,
  REG_TTMP = 108,
  REG_EXEC = 124,
  REG_FLAT_SCRATCH = 126,
  REG_DISCARD = 128, // Takes what is written to `null`.
  REG_M0 = 130,
  REG_SCC,
  SCALAR_REGISTERS,
};

// Indices into its vector registers.
enum { REG_ACCUMULATOR = 256, VECTOR_REGISTERS = 512 };

// The high halves of flat addresses in LDS and in scratch. No host address has them.
enum { SHARED_APERTURE = 0x10000000, PRIVATE_APERTURE = 0x20000000 };

typedef enum operand_file { FILE_NONE, FILE_CONSTANT, FILE_SCALAR, FILE_VECTOR } operand_file;

typedef enum operand_type {
  TYPE_UNSIGNED = 'u',
  TYPE_SIGNED = 'i',
  TYPE_FLOAT = 'f',
  TYPE_MASK = 'm', // One bit for each lane, in scalar registers.
  // Two 16-bit values in one register, which an operation sees together.
  TYPE_TWO_INTEGERS = 'p',
  TYPE_TWO_HALVES = 'h',
  TYPE_TWO_BFLOATS = 'b',
} operand_type;

typedef struct operand {
  uint64_t constant;
  uint16_t reg;
  uint8_t file;  // operand_file
  uint8_t count; // Of registers.
  uint8_t type;  // operand_type
  uint8_t bits;  // Of the type.
  // The part of the register that holds the value, and what a write does with the rest.
  uint8_t field_shift, field_bits;
  bool field_signed, keep_rest;
  bool absolute, negate;
  // For two values, `field_shift` and `negate` are the first one's, and these are the second's.
  bool second_is_low, negate_second;
} operand;

static inline bool holds_two(const operand *each) {
  return each->type == TYPE_TWO_INTEGERS || each->type == TYPE_TWO_HALVES ||
         each->type == TYPE_TWO_BFLOATS;
}

// Values for the lanes from `first` up to `end`. Integers are extended to 64 bits, and floats of
// any width are doubles.
typedef struct lane_values {
  unsigned first, end;
  unsigned width, modifier;
  uint64_t sources[MAX_SOURCES][MAX_LANES];
  uint64_t result[MAX_LANES];
  uint64_t flag[MAX_LANES];
} lane_values;

// One row of operations.def.
typedef struct operation {
  const char *names;
  const char *signature;
  void (*compute)(lane_values *values);
} operation;

typedef unsigned lane_pattern(unsigned lane, uint64_t control);

// Makes each lane take a step's first source from another lane.
typedef struct lane_exchange {
  lane_pattern *pattern; // NULL in an ordinary step.
  operand control[2];    // Its low and its high 32 bits.
  uint64_t enabled;      // The lanes that may write.
  bool fetch_inactive;   // An inactive lane can be read.
  bool zero_if_missing;  // A lane with nothing to read takes 0, rather than keep its old result.
} lane_exchange;

// An operation bound to its operands.
typedef struct alu_step {
  void (*compute)(lane_values *values);
  operand result, flag, sources[MAX_SOURCES];
  lane_exchange exchange;
  float scale;
  uint8_t modifier; // The value of the one that the signature names.
  uint8_t width;    // What `#` stood for in the operation's name.
  uint8_t source_count;
  bool clamp;
} alu_step;

// The operands whose register number is offset by M0, as s_set_gpr_idx_on encodes them.
enum { INDEX_SOURCE0 = 1, INDEX_RESULT = 8 };

// Dual, packed, swapping and exec-saving instructions have two steps. Both read before either writes.
typedef struct alu_instruction {
  alu_step steps[2];
  uint8_t step_count;
  uint8_t indexed;
  bool scalar;
} alu_instruction;

#endif
