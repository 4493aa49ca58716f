// Integers and addresses as sums: a number, plus multiples of values that are not understood
// further. In `end - start + 1` with `end = start + 5`, the addresses cancel and 6 is left.
//
// The arithmetic is modulo 2^32, so that passing through an `int` or another address space changes
// nothing. That is exact for strings of less than 2 GiB, the most that printf can count.
#ifndef HCPRINTF_IR_SUMS_H
#define HCPRINTF_IR_SUMS_H

#include "lowering.h"

enum { MAX_TERMS = 6 };

typedef struct sum {
  uint32_t number;
  LLVMValueRef terms[MAX_TERMS];
  uint32_t factors[MAX_TERMS]; // 0 marks a free place.
  bool is_lost;                // It outgrew its room, and says nothing.
} sum;

void add_term(sum *to, LLVMValueRef term, uint32_t factor);
// Adds `factor` times the value, taken apart as far as its arithmetic allows.
void add_value(lowering *l, sum *to, LLVMValueRef value, uint32_t factor);
// Removes a term, and returns its factor.
uint32_t take_term(sum *from, LLVMValueRef term);
// Whether no term is left, and the number is from 0 to INT32_MAX.
bool is_natural_number(const sum *s);
// Whether the value is an integer or a pointer that keeps 32 bits.
bool fits_a_sum(LLVMValueRef value);

// Whether the condition is a constant, or tests a global's address for null, which LLVM does not
// fold once the address space is cast.
bool is_known_condition(lowering *l, LLVMValueRef condition, bool *holds);

#endif
