// Calls into the embedded runtime (lib/device), and links the parts that were called.
#ifndef HCPRINTF_LINK_RUNTIME_H
#define HCPRINTF_LINK_RUNTIME_H

#include "lowering.h"

// `name` is that of a function in lib/device, without its "hc_". Arguments left out or
// NULL are poison.
LLVMValueRef call_runtime(lowering *l, const char *name, LLVMValueRef *arguments, size_t count);
// Adds to the table of formats that the function at the builder uses, and returns the offset.
uint32_t add_format(lowering *l, span format);
// Gives a function or a call the effects of a print.
void mark_as_print(lowering *l, LLVMValueRef holder);
// Declares a function that stands for a print until it is expanded.
LLVMValueRef declare_print(lowering *l, const char *name, LLVMTypeRef type);
// Whether the function is a part of the runtime that uses the hostcall buffer, or one that does not.
bool is_printing_runtime(LLVMValueRef function);
bool is_quiet_runtime(LLVMValueRef function);

// The data layout of amdgcn in this LLVM.
const char *runtime_data_layout(lowering *l);
// Defines what call_runtime has declared.
void link_runtime(lowering *l);
void dispose_runtime(lowering *l);

#endif
