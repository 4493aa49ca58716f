#include "expand/expand.h"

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

// What the device reads the arguments from.
typedef struct packed_arguments {
  arena *pool;
  value_list words;
  text table; // An hc_argument for each.
} packed_arguments;

static void pack(lowering *l, packed_arguments *to, LLVMValueRef value, hc_argument type) {
  type.type = type.vector_size > HC_LONGEST_VECTOR ? HC_TYPE_OTHER : type.type;
  type.place = (uint32_t)to->words.count * HC_WORD_BYTES;
  text_add(&to->table, (span){(const char *)&type, sizeof type});
  for (int32_t i = 0; type.type != HC_TYPE_OTHER && (!i || i < (int32_t)type.vector_size); ++i) {
    LLVMValueRef scalar = build_element(l, value, i);
    scalar = type.type == HC_TYPE_NEAR_POINTER ? build_flat(l, scalar) : scalar;
    PUSH(to->pool, to->words, build_word(l, scalar, true));
  }
}

static LLVMValueRef store_words(lowering *l, word_array *shared, const value_list *words) {
  LLVMValueRef array = reserve(l, shared, words->count);
  for (size_t i = 0; i < words->count; ++i) {
    LLVMValueRef index = int32(l, (int64_t)i);
    LLVMBuildStore(l->builder, words->items[i],
                   LLVMBuildGEP2(l->builder, l->i64, array, &index, 1, "argument"));
  }
  return build_flat(l, array);
}

LLVMValueRef build_run_time_print(lowering *l, arena *pool, const print *p, const line_start *start,
                                  word_array *shared) {
  value_list numbers = build_prefix_numbers(l, pool, start);
  bool has_list = p->flags & PRINT_VA_LIST;
  uint32_t count = has_list ? 0 : (uint32_t)p->arguments.count;
  packed_arguments packed = {pool, .table = text_new(pool)};
  for (size_t i = 0; i < numbers.count; ++i)
    pack(l, &packed, build_word(l, numbers.items[i], false),
         (hc_argument){.type = HC_TYPE_WORD, .bits = 64});
  for (size_t i = 0; i < count; ++i) {
    const print_argument *given = &p->arguments.items[i];
    pack(l, &packed, given->value, describe_argument(l, pool, given).type);
  }
  LLVMValueRef table = constant_string_global(l, OWN_PREFIX "arguments", text_span(&packed.table));
  LLVMSetAlignment(table, _Alignof(hc_argument));
  run_time_call call = {.stream = p->stream,
                        .format = p->format,
                        .prefix = build_prefix_format(l, start),
                        .values = store_words(l, shared, &packed.words),
                        .table = build_flat(l, table),
                        .prefix_count = int32(l, (int64_t)numbers.count),
                        .count = count};
  call.va_list = has_list ? build_flat(l, p->arguments.items[0].value) : NULL;
  return call_print_format(l, &call);
}
