// Turns calls of printf and its relatives into prints.
#ifndef HCPRINTF_CAPTURE_FAMILY_H
#define HCPRINTF_CAPTURE_FAMILY_H

#include "capture/symbols.h"

// Reports a call that is too large, hides its arguments, or cannot have a stream to print on.
void check_family_call(lowering *l, const symbol *s, LLVMValueRef call);
// Builds what the function does with these operands, and returns its result. With `list`, a
// va_list takes the place of the operands after the format. `origin` is as in a print.
LLVMValueRef build_family(lowering *l, const symbol *s, const value_list *operands,
                          LLVMValueRef list, LLVMValueRef origin);
// Gives `stdout` and `stderr` values, where the module leaves them undefined.
void define_streams(lowering *l);

#endif
