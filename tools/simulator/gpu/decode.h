// From the disassembler's text to an instruction.
#ifndef HCPRINTF_SIM_DECODE_H
#define HCPRINTF_SIM_DECODE_H

#include "simulator/gpu/instruction.h"

enum { MAX_WORDS = 8, MAX_NAME = 64 };

// One instruction's words, which a decoder takes as it understands them. Any that is left over
// makes the instruction unsupported.
typedef struct parser {
  instruction *inst;
  unsigned generation, lanes;
  char name[MAX_NAME];  // In the tables' spelling, without its encoding.
  const char *encoding; // "_e32", "_e64", "_sdwa", "_dual" or ""
  char *operands[MAX_WORDS];
  unsigned operand_count, operands_taken;
  char *modifiers[MAX_WORDS];
  unsigned modifier_count;
  char problem[sizeof((instruction *)0)->problem]; // The first.
} parser;

// ---- decode.c ----

// Never fails: an instruction that is not understood ends the run that executes it.
// The caller sets inst->first_word, and inst->size, to 0 if the disassembler failed.
void sim_decode(char *text, unsigned generation, unsigned lanes, instruction *inst);

// Each returns false if the name is not of its kind.
bool sim_decode_control(parser *self);
bool sim_decode_exchange(parser *self);
bool sim_decode_memory(parser *self);
bool sim_decode_alu(parser *self);

// Gives the step an exchange, if the instruction has the modifiers of DPP.
void sim_take_dpp(parser *self, alu_step *step);
alu_step sim_copy_step(operand result, operand source);
// Gives the step the operation's function, and its operands their types. For atomics.
void sim_bind_types(alu_step *step, const operation *row, unsigned width);

// ---- syntax.c ----

// Whether `name` is among the space-separated `patterns`. In those, `#` is a width (16, 32 or 64),
// `?` is any character, and a final `*` is any ending. `width` may be NULL.
bool sim_match(const char *patterns, const char *name, unsigned *width);
// If `*text` starts with `prefix`, moves past it.
bool sim_skip(const char **text, const char *prefix);

void sim_split(parser *self, char *text);
void sim_reject(parser *self, const char *what, const char *word);

// The next operand's text, or "" with a problem noted.
const char *sim_take_word(parser *self);
// The next operand, as a value of the given type.
operand sim_take_operand(parser *self, operand_type type, unsigned bits);
// The same where it must be `count` registers of `file`.
operand sim_take_registers(parser *self, operand_file file, unsigned count);
operand sim_scalar_register(unsigned reg, operand_type type, unsigned bits);

// The text after "name:", "" for a bare name, or NULL.
const char *sim_take_modifier(parser *self, const char *name);
int32_t sim_take_number(parser *self, const char *name);
// A number, or a list such as "[1,0,3]" with `entry_bits` for each, the first lowest.
unsigned sim_parse_list(const char *text, unsigned entry_bits, unsigned *length);
// "name:[1,0,1]" as bits, the first lowest. `length` may be NULL.
unsigned sim_take_bits(parser *self, const char *name, unsigned otherwise, unsigned *length);

#endif
