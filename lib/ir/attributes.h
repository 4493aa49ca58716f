// Function attributes by name, on a function or on a call alike.
#ifndef HCPRINTF_IR_ATTRIBUTES_H
#define HCPRINTF_IR_ATTRIBUTES_H

#include "lowering.h"

// A name that LLVM knows means that attribute, and any other a string attribute.
bool has_attribute(LLVMValueRef holder, const char *name);
void add_attribute(LLVMValueRef holder, const char *name);
void remove_attribute(LLVMValueRef holder, const char *name);
void remove_string_attributes(LLVMValueRef holder, bool (*is_unwanted)(span name));

// Empty where there is no such attribute.
span attribute_value(LLVMValueRef holder, const char *name);
// An empty value sets nothing.
void set_attribute_value(LLVMValueRef holder, const char *name, span value);
void copy_attributes(arena *pool, LLVMValueRef from, LLVMValueRef to);
// Without the same CPU and features, a callee may compile for another wave size.
void copy_target(LLVMValueRef from, LLVMValueRef to);

// On the call or on its callee.
bool argument_has_attribute(LLVMValueRef call, unsigned argument, const char *name);
// The struct that a call passes by address as this argument, or NULL.
LLVMTypeRef type_passed_in_memory(LLVMValueRef call, unsigned argument);

#endif
