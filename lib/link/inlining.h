// The option `inline`: whether a part of the runtime is inlined or shared.
#ifndef HCPRINTF_LINK_INLINING_H
#define HCPRINTF_LINK_INLINING_H

#include "lowering.h"

// For a part of the runtime that prints.
bool should_inline(lowering *l, LLVMValueRef function);

#endif
