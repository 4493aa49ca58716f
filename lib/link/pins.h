// Empty assembly. It makes no instruction, but LLVM cannot see through it, and it keeps its place
// among a print's calls and stores.
#ifndef HCPRINTF_LINK_PINS_H
#define HCPRINTF_LINK_PINS_H

#include "lowering.h"

// `value`, its operand, may be NULL.
LLVMValueRef build_empty_assembly(lowering *l, LLVMTypeRef result, const char *constraints,
                                  LLVMValueRef value);
// Returns the same value, in vector registers.
LLVMValueRef build_pinned(lowering *l, LLVMValueRef value);

#endif
