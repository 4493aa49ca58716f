#include "expand/expand.h"

#include <llvm-c/Target.h>
#include <string.h>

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
  described->is_constant =
      described->type == HC_TYPE_POINTER && is_null_pointer(stored_value(l, given->value));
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
  if (given->form == FORM_WORD) {
    described->type = described->is_constant && !described->value ? HC_TYPE_ZERO : HC_TYPE_WORD;
    described->type_name = "a number of another kind";
  } else if (given->form != FORM_TYPED) {
    described->type = given->form == FORM_WORD_OF_INT ? HC_TYPE_INT64 : HC_TYPE_DOUBLE_BITS;
    described->type_name = given->form == FORM_WORD_OF_INT ? "i32" : "double";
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

// The planner takes `l` for 64 bits, so where a long is an int, the letter goes.
static const char *without_longs(arena *pool, const char *format) {
  text shorter = text_new(pool);
  for (const char *percent; (percent = strchr(format, '%'));) {
    hc_conversion c = hc_read_conversion(percent);
    bool is_integer =
        c.kind == HC_CLASS_SIGNED || c.kind == HC_CLASS_UNSIGNED || c.kind == HC_CLASS_BINARY;
    bool is_long = is_integer && c.vector_size < 0 && c.letter[-1] == 'l' && c.letter[-2] != 'l';
    text_add(&shorter, (span){format, (size_t)(c.letter - is_long - format)});
    format = hc_end_of(&c);
    text_add(&shorter, (span){c.letter, (size_t)(format - c.letter)});
  }
  text_add(&shorter, span_of(format));
  return shorter.bytes;
}

planned_print plan_with_arguments(lowering *l, arena *pool, const print *p, span format) {
  argument *described = NEW_ARRAY(pool, argument, p->arguments.count);
  for (size_t i = 0; i < p->arguments.count; ++i)
    described[i] = describe_argument(l, pool, &p->arguments.items[i]);
  const char *text = span_copy(pool, format);
  plan planned = plan_print(pool, has_short_longs(l) ? without_longs(pool, text) : text, described,
                            p->arguments.count);
  if (p->flags & PRINT_ANY_FORMAT) // They may be there for another format.
    planned.unused_arguments = 0;
  return (planned_print){planned, described};
}
