// Decides what is worth inlining.
#ifndef HCPRINTF_INLINING_H
#define HCPRINTF_INLINING_H

#include "lowering.h"

// For a part of the runtime that prints.
bool should_inline(lowering *l, LLVMValueRef function);
// HIP's assert handler takes its strings as parameters. Inlined, they are constants that fold
// into the format, and the kernel needs the registers of neither the handler nor the string code.
void inline_assert_handler(lowering *l);

#endif
