// Bodies for the symbols that are called through a pointer.
#ifndef HCPRINTF_CAPTURE_THUNKS_H
#define HCPRINTF_CAPTURE_THUNKS_H

#include "capture/inventory.h"

// A new function of the same type that does the symbol's work.
LLVMValueRef build_thunk(lowering *l, occurrence function);

#endif
