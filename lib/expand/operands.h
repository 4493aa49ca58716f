// The operands of the runtime that an item of the plan becomes.
#ifndef HCPRINTF_EXPAND_OPERANDS_H
#define HCPRINTF_EXPAND_OPERANDS_H

#include "device/program.h"
#include "format/plan.h"
#include "print.h"

typedef struct operand {
  unsigned kind;      // An hc_operand_kind.
  LLVMValueRef value; // An i64.
} operand;

typedef struct operand_list {
  arena *pool;
  LIST(operand) all;
} operand_list;

// The word that stands for a scalar. A pointer keeps its own address space.
LLVMValueRef build_word(lowering *l, LLVMValueRef value, bool is_signed);
void add_word(lowering *l, operand_list *to, LLVMValueRef value);
void add_item(lowering *l, operand_list *to, const item *field, const print *p,
              const argument *described);

#endif
