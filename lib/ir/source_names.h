// Functions by the names that the source gives them.
#ifndef HCPRINTF_IR_SOURCE_NAMES_H
#define HCPRINTF_IR_SOURCE_NAMES_H

#include "lowering.h"

// As __func__ has it at the instruction: no scope, template arguments or parameters.
span source_function_name(arena *pool, LLVMValueRef instruction);
// A name that the instances of one template share, and no other functions.
span template_name(arena *pool, LLVMValueRef function);

#endif
