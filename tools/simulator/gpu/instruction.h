// A decoded instruction: the same for every generation and encoding.
#ifndef HCPRINTF_SIM_INSTRUCTION_H
#define HCPRINTF_SIM_INSTRUCTION_H

#include "simulator/gpu/alu.h"
#include "simulator/gpu/memory.h"

typedef struct wave wave;
typedef struct instruction instruction;
typedef void instruction_handler(wave *self, const instruction *inst);

struct instruction {
  instruction_handler *execute;
  uint32_t first_word; // Of its encoding.
  uint8_t size;
  bool is_scalar;
  uint16_t vgprs_used, agprs_used;
  union {
    alu_instruction alu;
    memory_instruction memory;
    operand operands[3]; // Of a control instruction.
    char problem[128];   // Of one that cannot be executed.
  };
};

// The row for `name`, or NULL.
const operation *sim_find_operation(const char *name, unsigned *width);

// Fills `values` with the first source of a step that has an exchange. Returns the lanes that write.
uint64_t sim_read_other_lanes(const wave *self, const alu_step *step, uint64_t active,
                              uint64_t *values);

instruction_handler sim_execute_alu;
instruction_handler sim_execute_load, sim_execute_scalar_load, sim_execute_store;
instruction_handler sim_execute_atomic, sim_execute_permute, sim_execute_backward_permute;

#endif
