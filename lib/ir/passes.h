// Runs LLVM's own passes, for what the C API cannot do directly.
#ifndef HCPRINTF_IR_PASSES_H
#define HCPRINTF_IR_PASSES_H

#include "lowering.h"

void run_passes(LLVMModuleRef module, const char *pipeline);
void mark_for_inlining(lowering *l, LLVMValueRef function);
// Inlines what was marked. It invalidates every instruction and local function in hand.
void inline_marked(lowering *l);

#endif
