#include "expand/operands.h"

#include "ir/build.h"
#include "ir/ir.h"
#include "link/runtime.h"

LLVMValueRef build_word(lowering *l, LLVMValueRef value, bool is_signed) {
  if (has_type(value, LLVMIntegerTypeKind))
    return build_resize(l, value, l->i64, is_signed);
  if (has_type(value, LLVMPointerTypeKind))
    return LLVMBuildPtrToInt(l->builder, value, l->i64, "");
  LLVMValueRef wide = LLVMBuildFPCast(l->builder, value, LLVMDoubleTypeInContext(l->context), "");
  return LLVMBuildBitCast(l->builder, wide, l->i64, "");
}

// The same value, from an empty piece of assembly that keeps its place among the print's calls.
static LLVMValueRef build_pinned(lowering *l, LLVMValueRef value) {
  static const char constraints[] = "=v,0";
  LLVMTypeRef type = LLVMTypeOf(value);
  LLVMTypeRef signature = LLVMFunctionType(type, &type, 1, false);
  LLVMValueRef assembly = LLVMGetInlineAsm(signature, "", 0, constraints, sizeof constraints - 1,
                                           true, false, LLVMInlineAsmDialectATT, false);
  LLVMValueRef call = LLVMBuildCall2(l->builder, signature, assembly, &value, 1, "");
  mark_as_print(l, call);
  return call;
}

LLVMValueRef build_late_word(lowering *l, const operand *given) {
  LLVMValueRef value = given->value;
  if (LLVMIsAFPExtInst(value) && has_type(LLVMGetOperand(value, 0), LLVMFloatTypeKind))
    value = LLVMGetOperand(value, 0);
  if (has_type(value, LLVMIntegerTypeKind) && LLVMGetIntTypeWidth(LLVMTypeOf(value)) < 32)
    value = build_resize(l, value, l->i32, given->is_signed);
  if (is_integer_of(value, 32) || has_type(value, LLVMFloatTypeKind))
    return build_word(l, build_pinned(l, value), given->is_signed);
  return build_pinned(l, build_word(l, value, given->is_signed));
}

static void add_operand(operand_list *to, unsigned kind, LLVMValueRef value) {
  PUSH(to->pool, to->all, ((operand){kind, value, false}));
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

void add_item(lowering *l, operand_list *to, const item *field, const print *p,
              const argument *described) {
  LLVMValueRef value = p->arguments.items[field->argument].value;
  if (has_type(value, LLVMVectorTypeKind))
    value = LLVMBuildExtractElement(l->builder, value, int32(l, field->element), "");
  if (field->kind != HC_CLASS_STRING && field->kind != HC_CLASS_BINARY) {
    // The host reads only the low half for a 32-bit conversion, and a zero is cheaper than a sign.
    bool is_whole = field->bits <= 32 && is_integer_of(value, 32);
    bool is_signed = field->kind == HC_CLASS_SIGNED && !is_whole;
    PUSH(to->pool, to->all, ((operand){HC_OPERAND_WORD, value, is_signed}));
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
