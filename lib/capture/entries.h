// The entry points that become calls of the runtime as they stand: the links of chains that were
// not raised, the work-item functions, and __printf_alloc.
#ifndef HCPRINTF_CAPTURE_ENTRIES_H
#define HCPRINTF_CAPTURE_ENTRIES_H

#include "capture/symbols.h"

// Builds what the function does with these operands, and returns its result. `flags` are PRINT_*.
LLVMValueRef build_entry(lowering *l, const symbol *s, const value_list *operands, unsigned flags);

#endif
