// What the cast that makes a word of append_args says about the argument.
#ifndef HCPRINTF_CAPTURE_OCKL_WORDS_H
#define HCPRINTF_CAPTURE_OCKL_WORDS_H

#include "print.h"

// The word at `index` of the append. `format` is the call that appends the sequence's format.
print_argument read_word(lowering *l, LLVMValueRef format, LLVMValueRef append, unsigned index);

#endif
