// Makes a print's argument just where it is stored. LLVM would make all arguments before the
// print's first call, or even before the loop around it, and each would hold registers until then.
#ifndef HCPRINTF_EXPAND_LATE_H
#define HCPRINTF_EXPAND_LATE_H

#include "lowering.h"

// Returns the same value.
LLVMValueRef build_late(lowering *l, LLVMValueRef value);
// Call it once the value is stored. It keeps the back end from making the next one any earlier.
void end_late(lowering *l);

#endif
