#include "expand/operands.h"

#include "ir/build.h"
#include "ir/ir.h"
#include "ir/strings.h"
#include "ir/variables.h"

#include <llvm-c/Target.h>

static hc_type classify_integer(unsigned bits) {
  if (bits > 32)
    return bits > 64 ? HC_TYPE_OTHER : HC_TYPE_INT64;
  if (bits > 16)
    return HC_TYPE_INT32;
  return bits > 8 ? HC_TYPE_INT16 : HC_TYPE_INT8;
}

static hc_type classify(lowering *l, LLVMTypeRef type) {
  switch (LLVMGetTypeKind(type)) {
  case LLVMIntegerTypeKind: return classify_integer(LLVMGetIntTypeWidth(type));
  case LLVMHalfTypeKind:
  case LLVMBFloatTypeKind:
  case LLVMFloatTypeKind:
  case LLVMDoubleTypeKind: return HC_TYPE_FLOAT;
  case LLVMPointerTypeKind:
    if (!is_plain_pointer(type))
      return HC_TYPE_OTHER;
    return LLVMSizeOfTypeInBits(LLVMGetModuleDataLayout(l->module), type) == 64
               ? HC_TYPE_POINTER
               : HC_TYPE_NEAR_POINTER;
  default: return HC_TYPE_OTHER;
  }
}

static const char *name_type(arena *pool, LLVMTypeRef type) {
  LLVMTypeKind kind = LLVMGetTypeKind(type);
  if (kind == LLVMStructTypeKind || kind == LLVMArrayTypeKind)
    return "a struct";
  if (is_plain_pointer(type))
    return "a pointer";
  char *printed = LLVMPrintTypeToString(type);
  const char *name = span_copy(pool, span_of(printed));
  LLVMDisposeMessage(printed);
  return name;
}

static void describe_pointer(lowering *l, const print_argument *given, argument *described) {
  known_string known;
  uint64_t bound = UINT64_MAX;
  // In LDS and scratch, 0 is a good address.
  described->is_constant = described->type == HC_TYPE_POINTER &&
                           LLVMIsAConstantPointerNull(stored_value(l, given->value));
  described->is_string = find_string(l, given->value, &known);
  described->is_bounded = given->bound != NULL;
  if (!described->is_string || (given->bound && !is_known_integer(given->bound, &bound))) {
    described->is_string = false;
    return;
  }
  described->string = known.bytes;
  if (bound < known.bytes.length)
    described->string.length = bound;
}

static void describe_integer(lowering *l, const print_argument *given, argument *described) {
  LLVMValueRef value = stored_value(l, given->value);
  unsigned bits = LLVMGetIntTypeWidth(LLVMTypeOf(value));
  bool is_usual = bits == 1 || bits == 8U << (described->type - HC_TYPE_INT8);
  described->is_constant = is_usual && is_known_integer(value, &described->value);
  if (described->is_constant && bits > 1)
    described->value = (uint64_t)LLVMConstIntGetSExtValue(value);
  if (given->is_untyped) {
    described->type = described->is_constant && !described->value ? HC_TYPE_ZERO : HC_TYPE_WORD;
    described->type_name = "a number of another kind";
  }
}

argument describe_argument(lowering *l, arena *pool, const print_argument *given) {
  LLVMTypeRef type = LLVMTypeOf(given->value);
  argument described = {.type_name = name_type(pool, type)};
  if (LLVMGetTypeKind(type) == LLVMVectorTypeKind) {
    described.vector_size = LLVMGetVectorSize(type);
    described.type = classify(l, LLVMGetElementType(type));
    return described;
  }
  described.type = classify(l, type);
  if (hc_is_integer(described.type))
    describe_integer(l, given, &described);
  else if (described.type == HC_TYPE_POINTER || described.type == HC_TYPE_NEAR_POINTER)
    describe_pointer(l, given, &described);
  return described;
}

LLVMValueRef build_word(lowering *l, LLVMValueRef value, bool is_signed) {
  if (has_type(value, LLVMIntegerTypeKind))
    return build_resize(l, value, l->i64, is_signed);
  if (has_type(value, LLVMPointerTypeKind))
    return LLVMBuildPtrToInt(l->builder, value, l->i64, "");
  LLVMValueRef wide = LLVMBuildFPCast(l->builder, value, LLVMDoubleTypeInContext(l->context), "");
  return LLVMBuildBitCast(l->builder, wide, l->i64, "");
}

static void add_operand(operand_list *to, unsigned kind, LLVMValueRef value) {
  PUSH(to->pool, to->all, ((operand){kind, value}));
}

void add_word(lowering *l, operand_list *to, LLVMValueRef value) {
  add_operand(to, HC_OPERAND_WORD, build_word(l, value, false));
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
    add_operand(to, HC_OPERAND_WORD,
                build_word(l, value, field->kind == HC_CLASS_SIGNED && !is_whole));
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
