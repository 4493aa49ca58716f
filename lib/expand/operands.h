// The operands of the runtime that an item of the plan becomes.
#ifndef HCPRINTF_EXPAND_OPERANDS_H
#define HCPRINTF_EXPAND_OPERANDS_H

#include "device/program.h"
#include "format/plan.h"
#include "print.h"

typedef struct operand {
  unsigned kind;      // An hc_operand_kind.
  LLVMValueRef value; // A scalar, not yet widened to a word.
  bool is_signed;
  bool is_half; // An i32 whose conversion reads only the low half of the word.
} operand;

typedef struct operand_list {
  arena *pool;
  LIST(operand) all;
  bool drops_result; // Nothing uses printf's result, so the host's reply need not be read.
} operand_list;

// The word that stands for a scalar. A pointer keeps its own address space.
LLVMValueRef build_word(lowering *l, LLVMValueRef value, bool is_signed);
void add_word(lowering *l, operand_list *to, LLVMValueRef value);
void add_item(lowering *l, operand_list *to, const item *field, const print *p,
              const argument *described);

#endif
