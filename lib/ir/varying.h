// Which values the back end will keep in vector registers, because they differ between lanes.
#ifndef HCPRINTF_IR_VARYING_H
#define HCPRINTF_IR_VARYING_H

#include "lowering.h"

// An operator, or an intrinsic that involves no other lane.
bool is_arithmetic(LLVMValueRef instruction);
// The set of values that are made from the thread's id. Others may vary too.
map find_varying(arena *pool, LLVMValueRef kernel);

#endif
