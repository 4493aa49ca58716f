// Where in the source a print comes from. The optimiser inlines and copies a print, so capture
// writes this on the call, for the options that need it.
#ifndef HCPRINTF_ORIGIN_H
#define HCPRINTF_ORIGIN_H

#include "lowering.h"

// Gives `to` the origin of the call that it replaces. `format` may be NULL.
void keep_origin(lowering *l, LLVMValueRef from, LLVMValueRef format, LLVMValueRef to);
// The name of its function.
span origin_function(lowering *l, LLVMValueRef call);
// A name that all copies of one print share, in this module and in others.
span origin_key(lowering *l, LLVMValueRef call, LLVMValueRef format);

#endif
