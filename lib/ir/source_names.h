// Functions by the names that the source gives them.
#ifndef HCPRINTF_IR_SOURCE_NAMES_H
#define HCPRINTF_IR_SOURCE_NAMES_H

#include "lowering.h"

// As __func__ has it at the instruction: no scope, template arguments or parameters.
span source_function_name(arena *pool, LLVMValueRef instruction);

#endif
