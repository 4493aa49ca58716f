// A guess at the registers that a function will need, long before the back end assigns any.
#ifndef HCPRINTF_IR_PRESSURE_H
#define HCPRINTF_IR_PRESSURE_H

#include "lowering.h"

// In registers of 32 bits.
typedef struct pressure {
  uint64_t vector, scalar;
} pressure;

// The most of each kind that hold values at once. `varying` comes from find_varying.
pressure guess_pressure(lowering *l, LLVMValueRef function, const map *varying);

#endif
