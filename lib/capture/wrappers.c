#include "capture/capture.h"

// Wrappers that call each other could double the code at every level.
static bool is_small_leaf(LLVMValueRef function, const map *wrappers) {
  enum { MOST_INSTRUCTIONS = 200 }; // Before any optimisation.
  unsigned count = 0;
  FOR_EACH_INSTRUCTION(instruction, function) {
    if (++count > MOST_INSTRUCTIONS ||
        (callee_of(instruction) && map_get(wrappers, callee_of(instruction))))
      return false;
  }
  return true;
}

static void mark_calls(lowering *l, LLVMValueRef wrapper) {
  // Only the back end could inline a variadic one, and LLVM 19's crashes on what that leaves.
  if (LLVMIsFunctionVarArg(LLVMGlobalGetValueType(wrapper)))
    return;
  FOR_EACH_USE(use, wrapper) {
    if (is_callee_use(use))
      mark_for_inlining(l, LLVMGetUser(use));
  }
}

void inline_small_wrappers(lowering *l, const value_list *wrappers) {
  map all = {.pool = &l->pool};
  map seen = {.pool = &l->pool};
  for (size_t i = 0; i < wrappers->count; ++i)
    map_add(&all, wrappers->items[i]);
  for (size_t i = 0; i < wrappers->count; ++i) {
    LLVMValueRef wrapper = wrappers->items[i];
    if (map_add(&seen, wrapper) && !is_kernel(wrapper) && !is_interposable(wrapper) &&
        !has_attribute(wrapper, "noinline") && is_small_leaf(wrapper, &all))
      mark_calls(l, wrapper);
  }
}

void inline_assert_handler(lowering *l) {
  LLVMValueRef handler = LLVMGetNamedFunction(l->module, ASSERT_HANDLER);
  if (!handler || !is_local(handler) || has_attribute(handler, "optnone") || !holds_print(handler))
    return;
  mark_calls(l, handler);
}
