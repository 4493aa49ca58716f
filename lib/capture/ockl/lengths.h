// The strlen loops that frontends put in a chain. The runtime finds a string's end for itself, and
// such a loop would read past a precision, so they are recognised and removed.
#ifndef HCPRINTF_CAPTURE_OCKL_LENGTHS_H
#define HCPRINTF_CAPTURE_OCKL_LENGTHS_H

#include "lowering.h"

// The block of the loop that counts `length` by looking for a NUL, or NULL.
LLVMBasicBlockRef find_scan(lowering *l, LLVMValueRef length);
// For a string in `global`, the optimiser may have left of the loop only `end - start + 1`.
bool is_known_length(lowering *l, LLVMValueRef length, LLVMValueRef global, uint64_t *bytes);
// Whether `length` is exactly what Clang's printf emits, untouched by the optimiser.
bool is_clang_length(LLVMValueRef length);
// Does nothing if the loop has any effect, or its values any use.
void remove_scan(lowering *l, LLVMBasicBlockRef loop);

#endif
