// A decoded load, store or atomic.
#ifndef HCPRINTF_SIM_MEMORY_H
#define HCPRINTF_SIM_MEMORY_H

#include "simulator/gpu/alu.h"

typedef enum address_space {
  SPACE_GLOBAL,
  SPACE_FLAT,
  SPACE_SCRATCH,
  SPACE_BUFFER, // Scratch or global memory, as its resource says.
  SPACE_LDS,
} address_space;

// An address is base + index + an offset. LDS instructions may have two offsets, each with its data.
typedef struct memory_instruction {
  address_space space;
  operand base, index, resource;
  operand result, data[2];
  int32_t offsets[2];
  uint8_t offset_count;
  uint8_t size;    // Bytes at each address.
  uint8_t policy;  // Cache bits and scope; see order.c.
  alu_step atomic; // Computes the new value from the old one and the data.
} memory_instruction;

#endif
