// Proves that the length given to append_string_n cuts nothing off its string. Only then may it be
// dropped, with the loop that counts it, which would read past a precision.
#ifndef HCPRINTF_CAPTURE_OCKL_LENGTHS_H
#define HCPRINTF_CAPTURE_OCKL_LENGTHS_H

#include "lowering.h"

// Whether the length is a constant, or the distance between two addresses in one object.
bool is_known_length(lowering *l, LLVMValueRef length, uint64_t *bytes);
// The block that finds the string's NUL on the way to the append, or NULL where there is no proof.
// `is_fixed` says that nothing can write the string, and `with_nul` that the NUL must be sent too.
LLVMBasicBlockRef prove_whole(lowering *l, LLVMValueRef append, bool is_fixed, bool with_nul);

#endif
