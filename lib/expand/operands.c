#include "expand/expand.h"

LLVMValueRef build_word(lowering *l, LLVMValueRef value, bool is_signed) {
  if (has_type(value, LLVMIntegerTypeKind))
    return build_resize(l, value, l->i64, is_signed);
  if (has_type(value, LLVMPointerTypeKind))
    return LLVMBuildPtrToInt(l->builder, value, l->i64, "");
  LLVMValueRef wide = LLVMBuildFPCast(l->builder, value, LLVMDoubleTypeInContext(l->context), "");
  return LLVMBuildBitCast(l->builder, wide, l->i64, "");
}

static void add_operand(operand_list *to, unsigned kind, LLVMValueRef value) {
  PUSH(to->pool, to->all, ((operand){kind, value, false, false}));
}

void add_word(lowering *l, operand_list *to, LLVMValueRef value) {
  (void)l;
  add_operand(to, HC_OPERAND_WORD, value);
}

static LLVMValueRef build_amount(lowering *l, amount given, const print *p) {
  if (given.argument == NO_ARGUMENT)
    return int32(l, given.value);
  return build_resize(l, p->arguments.items[given.argument].value, l->i32, true);
}

static LLVMValueRef build_layout(lowering *l, const item *field, const print *p) {
  LLVMBuilderRef b = l->builder;
  LLVMValueRef width = build_amount(l, field->width, p);
  if (field->flags & HC_FLAG_LEFT)
    width = LLVMBuildSelect(b, LLVMBuildICmp(b, LLVMIntSGT, width, int32(l, 0), ""),
                            LLVMBuildNeg(b, width, ""), width, "");
  LLVMValueRef precision = build_amount(l, field->precision, p);
  LLVMValueRef bound = p->arguments.items[field->argument].bound;
  if (bound && field->kind == HC_CLASS_STRING) // As unsigned, no precision is a huge one.
    precision = LLVMBuildSelect(b, LLVMBuildICmp(b, LLVMIntULT, bound, precision, ""), bound,
                                precision, "");
  LLVMValueRef high = LLVMBuildShl(b, build_word(l, precision, false), int64(l, 32), "");
  return LLVMBuildOr(b, high, build_word(l, width, false), "");
}

static void add_binary(lowering *l, operand_list *to, const item *field, LLVMValueRef value) {
  unsigned kind = HC_OPERAND_BINARY;
  kind |= field->flags & HC_FLAG_ALTERNATE ? HC_BINARY_ALTERNATE : 0;
  kind |= field->flags & HC_FLAG_ZERO ? HC_BINARY_ZERO_PAD : 0;
  kind |= field->is_upper ? HC_BINARY_UPPER : 0;
  LLVMValueRef mask = int64(l, UINT64_MAX >> (64 - field->bits));
  add_operand(to, kind, LLVMBuildAnd(l->builder, build_word(l, value, false), mask, ""));
}

static LLVMValueRef build_half(lowering *l, LLVMValueRef integer, bool is_signed) {
  if (LLVMIsAZExtInst(integer) && is_integer_of(LLVMGetOperand(integer, 0), 32))
    return LLVMGetOperand(integer, 0);
  return build_resize(l, integer, l->i32, is_signed);
}

void add_item(lowering *l, operand_list *to, const item *field, const print *p,
              const argument *described) {
  LLVMValueRef value = p->arguments.items[field->argument].value;
  if (has_type(value, LLVMVectorTypeKind))
    value = LLVMBuildExtractElement(l->builder, value, int32(l, field->element), "");
  if (field->kind != HC_CLASS_STRING && field->kind != HC_CLASS_BINARY) {
    bool is_signed = field->kind == HC_CLASS_SIGNED;
    bool is_half = field->bits <= 32 && has_type(value, LLVMIntegerTypeKind) &&
                   field->kind != HC_CLASS_POINTER && field->kind != HC_CLASS_FLOAT;
    value = is_half ? build_half(l, value, is_signed) : value;
    PUSH(to->pool, to->all, ((operand){HC_OPERAND_WORD, value, is_signed && !is_half, is_half}));
    return;
  }
  if (needs_layout(field, &described[field->argument]))
    add_operand(to, HC_OPERAND_LAYOUT, build_layout(l, field, p));
  if (field->kind == HC_CLASS_BINARY)
    add_binary(l, to, field, value);
  else if (has_type(value, LLVMPointerTypeKind))
    add_operand(to, HC_OPERAND_STRING, build_word(l, build_flat(l, value), false));
  else
    add_operand(to, HC_OPERAND_STRING, int64(l, 0));
}
