#include "ir/ir.h"

static void add_caller(lowering *l, callers *found, LLVMValueRef call, LLVMValueRef callee) {
  if (map_get(&found->callees, function_of(call)))
    return;
  map_put(&found->callees, function_of(call), (uintptr_t)callee);
  PUSH(&l->pool, found->functions, function_of(call));
}

static void add_indirect_callers(lowering *l, callers *found, LLVMValueRef callee) {
  FOR_EACH_FUNCTION(function, l->module) {
    FOR_EACH_INSTRUCTION(instruction, function) {
      if (is_indirect_call(instruction))
        add_caller(l, found, instruction, callee);
    }
  }
  found->has_indirect_calls = true;
}

callers find_callers(lowering *l, const value_list *functions) {
  callers found = {.callees = {.pool = &l->pool}};
  for (size_t i = 0; i < functions->count; ++i) {
    PUSH(&l->pool, found.functions, functions->items[i]);
    map_put(&found.callees, functions->items[i], (uintptr_t)functions->items[i]);
  }
  for (size_t i = 0; i < found.functions.count; ++i) {
    LLVMValueRef callee = found.functions.items[i];
    FOR_EACH_USE(use, callee) {
      if (is_callee_use(use))
        add_caller(l, &found, LLVMGetUser(use), callee);
      else if (!is_kernel(callee) && !found.has_indirect_calls)
        add_indirect_callers(l, &found, callee);
    }
  }
  return found;
}

callers find_callers_of_all(lowering *l, bool (*is_wanted)(LLVMValueRef function)) {
  value_list wanted = {0};
  FOR_EACH_FUNCTION(function, l->module) {
    if (is_wanted(function))
      PUSH(&l->pool, wanted, function);
  }
  return find_callers(l, &wanted);
}

LLVMValueRef callee_through(const callers *found, LLVMValueRef function) {
  return (LLVMValueRef)map_get(&found->callees, function);
}

bool may_call(const callers *found, LLVMValueRef instruction) {
  return callee_of(instruction) ? map_get(&found->callees, callee_of(instruction))
                                : found->has_indirect_calls && is_indirect_call(instruction);
}

value_list calls_of(lowering *l, LLVMValueRef function) {
  value_list calls = {0};
  for (LLVMUseRef use = function ? LLVMGetFirstUse(function) : NULL; use; use = LLVMGetNextUse(use))
    if (is_callee_use(use) &&
        LLVMGetCalledFunctionType(LLVMGetUser(use)) == LLVMGlobalGetValueType(function))
      PUSH(&l->pool, calls, LLVMGetUser(use));
  return calls;
}

bool has_only_known_callers(lowering *l, LLVMValueRef function) {
  FOR_EACH_USE(use, function) {
    if (!is_callee_use(use) ||
        LLVMGetCalledFunctionType(LLVMGetUser(use)) != LLVMGlobalGetValueType(function))
      return false;
  }
  return !is_kernel(function) && (is_local(function) || l->options.whole_program);
}

void add_with_callees(lowering *l, map *functions, LLVMValueRef root) {
  value_list unread = {0};
  if (map_add(functions, root))
    PUSH(&l->pool, unread, root);
  while (unread.count) {
    LLVMValueRef function = unread.items[--unread.count];
    FOR_EACH_INSTRUCTION(instruction, function) {
      LLVMValueRef callee = callee_of(instruction);
      if (callee && map_add(functions, callee))
        PUSH(&l->pool, unread, callee);
    }
  }
}
