#include "expand/expand.h"
#include "link/link.h"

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

// Fills the next word of the array, and adds its type to `types`.
static void store_argument(lowering *l, LLVMValueRef array, text *types, LLVMValueRef value,
                           hc_type type) {
  if (type == HC_TYPE_NEAR_POINTER)
    value = build_flat(l, value);
  if (type != HC_TYPE_OTHER)
    LLVMBuildStore(l->builder, build_word(l, value, true), element(l, array, types->length));
  text_repeat(types, (char)type, 1);
}

LLVMValueRef build_run_time_print(lowering *l, arena *pool, const print *p, const label *prefix,
                                  word_array *shared) {
  bool has_list = p->flags & PRINT_VA_LIST;
  size_t count = has_list ? 0 : p->arguments.count;
  LLVMValueRef array = reserve(l, shared, prefix->numbers.count + count);
  text types = text_new(pool);
  for (size_t i = 0; i < prefix->numbers.count; ++i)
    store_argument(l, array, &types, build_word(l, prefix->numbers.items[i], false), HC_TYPE_WORD);
  for (size_t i = 0; i < count; ++i) {
    const print_argument *given = &p->arguments.items[i];
    store_argument(l, array, &types, given->value, type_for_device(l, pool, given));
  }

  LLVMValueRef arguments[] = {
      p->stream,
      p->format,
      build_flat(l, constant_string_global(l, OWN_PREFIX "prefix", text_span(&prefix->format))),
      build_flat(l, array),
      constant_string_global(l, OWN_PREFIX "types", text_span(&types)),
      int32(l, (int64_t)prefix->numbers.count),
      has_list ? build_flat(l, p->arguments.items[0].value) : int32(l, (int64_t)count)};
  LLVMValueRef result = call_runtime(l, has_list ? "print_va_list" : "print_format", arguments,
                                     sizeof arguments / sizeof *arguments);
  return build_resize(l, result, l->i32, false);
}
