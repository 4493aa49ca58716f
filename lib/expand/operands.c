#include "expand/expand.h"

static bool is_float(LLVMValueRef value) {
  return !has_type(value, LLVMIntegerTypeKind) && !has_type(value, LLVMPointerTypeKind);
}

static LLVMValueRef build_double(lowering *l, LLVMValueRef value) {
  return LLVMBuildFPCast(l->builder, value, LLVMDoubleTypeInContext(l->context), "promoted");
}

LLVMValueRef build_word(lowering *l, LLVMValueRef value, bool is_signed) {
  if (is_float(value))
    return LLVMBuildBitCast(l->builder, build_double(l, value), l->i64, "word");
  return has_type(value, LLVMPointerTypeKind) ? LLVMBuildPtrToInt(l->builder, value, l->i64, "word")
                                              : build_resize(l, value, l->i64, is_signed);
}

LLVMValueRef build_element(lowering *l, LLVMValueRef value, int32_t element) {
  return has_type(value, LLVMVectorTypeKind)
             ? LLVMBuildExtractElement(l->builder, value, int32(l, element), "element")
             : value;
}

void add_word(lowering *l, operand_list *to, LLVMValueRef value) {
  PUSH(to->pool, to->all, ((operand){HC_OPERAND_WORD, build_word(l, value, false)}));
}

static LLVMValueRef build_operand(lowering *l, const item *wanted, LLVMValueRef value) {
  bool is_signed = wanted->read_as == HC_CLASS_SIGNED;
  if (wanted->read_as == HC_CLASS_BINARY)
    return LLVMBuildAnd(l->builder, build_word(l, value, false),
                        int64(l, UINT64_MAX >> (64 - wanted->bits)), "bits");
  if (wanted->read_as == HC_CLASS_STRING && has_type(value, LLVMPointerTypeKind))
    value = build_flat(l, value);
  if (is_float(value))
    return build_double(l, value);
  if (wanted->bits > 32 ||
      hc_class_is_among(wanted->read_as, HC_CLASS(FLOAT) | HC_CLASS(POINTER) | HC_CLASS(STRING)))
    return build_word(l, value, is_signed);
  bool is_widened = LLVMIsAZExtInst(value) && is_integer_of(LLVMGetOperand(value, 0), 32);
  return is_widened ? LLVMGetOperand(value, 0) : build_resize(l, value, l->i32, is_signed);
}

void add_item(lowering *l, operand_list *to, const item *wanted, const print *p) {
  print_argument given = wanted->argument == NO_ARGUMENT
                             ? (print_argument){.value = int32(l, wanted->constant)}
                             : p->arguments.items[wanted->argument];
  if (wanted->kind == HC_OPERAND_STRING && given.bound)
    PUSH(to->pool, to->all, ((operand){HC_OPERAND_PRECISION, given.bound}));
  LLVMValueRef value = build_operand(l, wanted, build_element(l, given.value, wanted->element));
  PUSH(to->pool, to->all, ((operand){wanted->kind, value}));
}
