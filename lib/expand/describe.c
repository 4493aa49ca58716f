#include "expand/expand.h"

#include <llvm-c/Target.h>

static hc_type classify(lowering *l, LLVMTypeRef type) {
  switch (LLVMGetTypeKind(type)) {
  case LLVMIntegerTypeKind:
    if (LLVMGetIntTypeWidth(type) > 64)
      return HC_TYPE_OTHER;
    return LLVMGetIntTypeWidth(type) > 32 ? HC_TYPE_INT64 : HC_TYPE_INT;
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

static void describe_pointer(lowering *l, const print_argument *given, argument_facts *facts) {
  known_string known;
  uint64_t bound = UINT64_MAX;
  facts->is_constant =
      facts->type.type == HC_TYPE_POINTER && is_null_pointer(stored_value(l, given->value));
  facts->is_string = find_string(l, given->value, &known) &&
                     (!given->bound || is_known_integer(given->bound, &bound));
  if (facts->is_string)
    facts->string =
        (span){known.bytes.bytes, bound < known.bytes.length ? bound : known.bytes.length};
}

static void describe_integer(lowering *l, const print_argument *given, argument_facts *facts) {
  LLVMValueRef value = stored_value(l, given->value);
  facts->is_constant = is_known_integer(value, &facts->value);
  if (facts->is_constant && facts->type.bits > 1)
    facts->value = (uint64_t)LLVMConstIntGetSExtValue(value);
  if (given->form == FORM_WORD) {
    facts->type.type = facts->is_constant && !facts->value ? HC_TYPE_ZERO : HC_TYPE_WORD;
    facts->type_name = "a number of another kind";
  } else if (given->form != FORM_TYPED) {
    facts->type.type = given->form == FORM_WORD_OF_INT ? HC_TYPE_INT64 : HC_TYPE_DOUBLE_BITS;
    facts->type_name = given->form == FORM_WORD_OF_INT ? "i32" : "double";
  }
}

argument_facts describe_argument(lowering *l, arena *pool, const print_argument *given) {
  LLVMTypeRef type = LLVMTypeOf(given->value);
  unsigned size = has_type(given->value, LLVMVectorTypeKind) ? LLVMGetVectorSize(type) : 0;
  LLVMTypeRef scalar = size ? LLVMGetElementType(type) : type;
  hc_type kind = classify(l, scalar);
  bool is_integer = kind == HC_TYPE_INT || kind == HC_TYPE_INT64;
  argument_facts facts = {{kind, is_integer ? LLVMGetIntTypeWidth(scalar) : 64, size, 0},
                          .type_name = name_type(pool, type)};
  if (!size && is_integer)
    describe_integer(l, given, &facts);
  else if (!size && (kind == HC_TYPE_POINTER || kind == HC_TYPE_NEAR_POINTER))
    describe_pointer(l, given, &facts);
  return facts;
}

// An unrolled loop has many prints of one format. With its counter folded in, each would need a
// copy of its own.
static bool has_many_prints(LLVMValueRef format) {
  enum { MANY = 3, MOST_USES_SEEN = 16 };
  unsigned prints = 0;
  LLVMUseRef use = LLVMGetFirstUse(format);
  for (unsigned seen = 0; use && seen < MOST_USES_SEEN; ++seen, use = LLVMGetNextUse(use))
    prints += is_print(LLVMGetUser(use));
  return prints >= MANY;
}

plan plan_with_arguments(lowering *l, arena *pool, const print *p, span format) {
  argument_facts *facts = NEW_ARRAY(pool, argument_facts, p->arguments.count);
  bool folds_numbers = !has_many_prints(p->format);
  for (size_t i = 0; i < p->arguments.count; ++i) {
    facts[i] = describe_argument(l, pool, &p->arguments.items[i]);
    facts[i].is_constant &= folds_numbers || facts[i].type.type == HC_TYPE_POINTER;
  }
  plan planned = plan_print(pool, span_copy(pool, format), facts, p->arguments.count,
                            has_short_longs(l) ? 32 : 64);
  if (p->flags & PRINT_ANY_FORMAT) // They may be there for another format.
    planned.unused_arguments = 0;
  return planned;
}
