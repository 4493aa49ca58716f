#include "expand/run_time_format.h"

#include "expand/describe.h"
#include "expand/operands.h"
#include "ir/build.h"
#include "ir/ir.h"
#include "link/runtime.h"

static LLVMValueRef reserve(lowering *l, word_array *shared, size_t length) {
  if (!length)
    return LLVMConstNull(LLVMPointerTypeInContext(l->context, PRIVATE_SPACE));
  if (shared->alloca && function_of(shared->alloca) != current_function(l))
    *shared = (word_array){0};
  if (shared->length < length) {
    LLVMValueRef longer = build_alloca(l, LLVMArrayType2(l->i64, length));
    if (shared->alloca) {
      LLVMReplaceAllUsesWith(shared->alloca, longer);
      LLVMInstructionEraseFromParent(shared->alloca);
    }
    *shared = (word_array){longer, length};
  }
  return shared->alloca;
}

static LLVMValueRef element(lowering *l, LLVMValueRef array, size_t index) {
  LLVMValueRef offset = int32(l, (int64_t)index);
  return index ? LLVMBuildGEP2(l->builder, l->i64, array, &offset, 1, "") : array;
}

// The device widens only the integers that C has, and knows no vectors.
static hc_type type_for_device(lowering *l, arena *pool, const print_argument *given) {
  argument described = describe_argument(l, pool, given);
  if (described.vector_size)
    return HC_TYPE_OTHER;
  if (!hc_is_integer(described.type) || is_integer_of(given->value, 1))
    return described.type;
  return is_integer_of(given->value, 8U << (described.type - HC_TYPE_INT8)) ? described.type
                                                                            : HC_TYPE_OTHER;
}

// Returns the string of their types.
static LLVMValueRef store_arguments(lowering *l, arena *pool, const print *p, LLVMValueRef array) {
  text types = text_new(pool);
  for (size_t i = 0; i < p->arguments.count; ++i) {
    hc_type type = type_for_device(l, pool, &p->arguments.items[i]);
    LLVMValueRef value = p->arguments.items[i].value;
    text_repeat(&types, (char)type, 1);
    if (type == HC_TYPE_NEAR_POINTER)
      value = build_flat(l, value);
    if (type != HC_TYPE_OTHER)
      LLVMBuildStore(l->builder, build_word(l, value, true), element(l, array, i));
  }
  return constant_string_global(l, OWN_PREFIX "types", text_span(&types));
}

LLVMValueRef build_run_time_print(lowering *l, arena *pool, const print *p, const label *prefix,
                                  word_array *shared) {
  bool has_list = p->flags & PRINT_VA_LIST;
  size_t count = has_list ? 0 : p->arguments.count;
  LLVMValueRef array = reserve(l, shared, count + prefix->numbers.count);
  for (size_t i = 0; i < prefix->numbers.count; ++i)
    LLVMBuildStore(l->builder, build_word(l, prefix->numbers.items[i], false),
                   element(l, array, count + i));

  LLVMValueRef no_types = LLVMConstNull(LLVMPointerTypeInContext(l->context, CONSTANT_SPACE));
  LLVMValueRef types = has_list ? no_types : store_arguments(l, pool, p, array);
  LLVMValueRef values = build_flat(l, has_list ? p->arguments.items[0].value : array);
  LLVMValueRef prefix_words = element(l, array, count);
  LLVMValueRef arguments[] = {
      p->stream,
      p->format,
      values,
      types,
      constant_string_global(l, OWN_PREFIX "prefix", text_span(&prefix->format)),
      prefix_words,
      int32(l, (int64_t)prefix->numbers.count)};
  LLVMValueRef result =
      call_runtime(l, "print_format", arguments, sizeof arguments / sizeof *arguments);
  return build_resize(l, result, l->i32, false);
}
