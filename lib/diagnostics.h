// Messages to the caller's handler. `where` is an instruction, a function, or NULL for the module.
#ifndef HCPRINTF_DIAGNOSTICS_H
#define HCPRINTF_DIAGNOSTICS_H

#include "lowering.h"

__attribute__((format(printf, 3, 4))) void fail(lowering *l, LLVMValueRef where, const char *format,
                                                ...);
// Once for each text and place, however often the optimiser has copied the instruction.
__attribute__((format(printf, 3, 4))) void warn(lowering *l, LLVMValueRef where, const char *format,
                                                ...);
void remark(lowering *l, LLVMValueRef where, const char *name, const char *message);

#endif
