// Removes IR that the pass has replaced, so that none of it is left at -O0.
#ifndef HCPRINTF_IR_ERASE_H
#define HCPRINTF_IR_ERASE_H

#include "lowering.h"

// Erases an unused instruction, and the pure ones that only it needed.
void erase_with_operands(LLVMValueRef instruction);
// The same, after its uses have taken `result`, converted to their type.
void replace_call(lowering *l, LLVMValueRef call, LLVMValueRef result);
// Deletes the function if nothing needs it, and then those that only it called. LLVM 19's back end
// crashes on a local function that nothing calls.
void delete_if_unused(lowering *l, const char *name);

#endif
