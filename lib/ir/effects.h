// What an instruction may do besides giving a value.
#ifndef HCPRINTF_IR_EFFECTS_H
#define HCPRINTF_IR_EFFECTS_H

#include "lowering.h"

// Whether the instruction only computes or loads a value.
bool is_pure(LLVMValueRef value);
// Whether it is a call that at most prints: it reads its strings, and keeps no pointer.
bool only_prints(LLVMValueRef instruction);
// Whether a string may differ after the instruction, by its doing or by that of a thread for which
// it waits.
bool may_change_strings(lowering *l, LLVMValueRef instruction);

#endif
