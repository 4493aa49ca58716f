#include "ir/ir.h"

enum { MAX_DEPTH = 64, MAX_VISITS_IN_FUNCTION = 256 };

typedef struct search {
  lowering *l;
  arena *pool;
  bool asks_callers;
  string_choices found;
  map seen; // Pointers, and the strings that were found.
} search;

static void add_choices(search *s, LLVMValueRef pointer, unsigned depth);

static void add_from_callers(search *s, LLVMValueRef parameter, unsigned depth) {
  LLVMValueRef function = LLVMGetParamParent(parameter);
  s->found.is_complete &= has_only_known_callers(s->l, function);
  value_list calls = calls_of(s->l, function);
  for (size_t i = 0; i < calls.count; ++i)
    add_choices(s, LLVMGetOperand(calls.items[i], parameter_index(parameter)), depth);
}

// Returns whether the pointer is a kind that the search sees through.
static bool add_sources(search *s, LLVMValueRef pointer, unsigned depth) {
  int64_t offset = 0;
  LLVMValueRef same = strip_offset(s->l->module, pointer, &offset);
  const variable *read = variable_read_by(s->l, pointer);
  LLVMOpcode opcode = opcode_of(pointer);
  if (same && !offset)
    add_choices(s, same, depth);
  else if (LLVMIsAArgument(pointer) && s->asks_callers)
    add_from_callers(s, pointer, depth);
  else if (read)
    for (size_t i = 0; i < read->stores.count; ++i)
      add_choices(s, LLVMGetOperand(read->stores.items[i], 0), depth);
  else if (opcode == LLVMSelect || opcode == LLVMPHI)
    for (int i = opcode == LLVMSelect; i < LLVMGetNumOperands(pointer); ++i)
      add_choices(s, LLVMGetOperand(pointer, i), depth);
  else
    return false;
  return true;
}

static void add_choices(search *s, LLVMValueRef pointer, unsigned depth) {
  known_string string;
  if (depth == MAX_DEPTH || !has_type(pointer, LLVMPointerTypeKind) ||
      (!s->asks_callers && s->seen.count > MAX_VISITS_IN_FUNCTION)) {
    s->found.is_complete = false;
    return;
  }
  if (!map_add(&s->seen, pointer))
    return;
  if (!find_string(s->l, pointer, &string)) {
    bool is_understood = add_sources(s, pointer, depth + 1);
    s->found.is_complete &= is_understood;
  } else if (string.is_copy) {
    s->found.is_complete = false; // Choices are told apart by address, which a copy does not share.
  } else if (map_add(&s->seen, hash_as_key((uintptr_t)address_of_string(s->l, &string)))) {
    PUSH(s->pool, s->found.strings, string);
  }
}

string_choices find_string_choices(lowering *l, arena *pool, LLVMValueRef pointer,
                                   bool asks_callers) {
  search s = {l, pool, asks_callers, {.is_complete = true}, {.pool = pool}};
  add_choices(&s, pointer, 0);
  return s.found;
}
