#include "expand/describe.h"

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
