// Sees through the variables that unoptimised IR passes everything through. A variable is an alloca
// that is only loaded from and stored to, so nothing else can change it.
#ifndef HCPRINTF_IR_VARIABLES_H
#define HCPRINTF_IR_VARIABLES_H

#include "lowering.h"

typedef struct variable {
  LLVMValueRef alloca;
  value_list loads, stores;
} variable;

// NULL if the pointer is not a variable's address.
const variable *variable_at(lowering *l, LLVMValueRef pointer);
// The variable that a load reads, or NULL.
const variable *variable_read_by(lowering *l, LLVMValueRef value);
// Follows loads back to what was stored. Use the result only if it is constant: in a loop, another
// value may be from a different round.
LLVMValueRef stored_value(lowering *l, LLVMValueRef value);
// The answers are cached, so call this after instructions were erased.
void forget_variables(lowering *l);

#endif
