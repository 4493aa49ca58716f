// The entry points that become calls of the runtime as they stand: the calls of sequences that were
// not packed, the work-item functions, and __printf_alloc.
#ifndef HCPRINTF_CAPTURE_ENTRIES_H
#define HCPRINTF_CAPTURE_ENTRIES_H

#include "capture/symbols.h"

// Builds what the function does with these operands, and returns its result. `flags` and `origin` are as in a print.
LLVMValueRef build_entry(lowering *l, const symbol *s, const value_list *operands, unsigned flags,
                         LLVMValueRef origin);

#endif
