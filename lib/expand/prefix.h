// The option `prefix`: what starts each line.
#ifndef HCPRINTF_EXPAND_PREFIX_H
#define HCPRINTF_EXPAND_PREFIX_H

#include "lowering.h"

// A piece of a format, and the unsigned numbers that its conversions print.
typedef struct label {
  text format;
  value_list numbers;
} label;

void add_location(label *to, LLVMValueRef instruction);
void add_thread(lowering *l, label *to);
// Empty where the print gets no prefix.
label build_prefix(lowering *l, arena *pool, LLVMValueRef call, unsigned flags);
// What printf would have returned without the prefix.
LLVMValueRef discount_prefix(lowering *l, const label *prefix, LLVMValueRef result);

#endif
