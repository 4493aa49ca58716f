#include "capture/helpers.h"

#include "capture/symbols.h"
#include "ir/attributes.h"
#include "ir/ir.h"
#include "ir/passes.h"
#include "print.h"

// Helpers that call each other could double the code at every level.
static bool is_small_leaf(LLVMValueRef function, const map *helpers) {
  enum { MOST_INSTRUCTIONS = 200 }; // Before any optimisation.
  unsigned count = 0;
  FOR_EACH_INSTRUCTION(instruction, function) {
    if (++count > MOST_INSTRUCTIONS ||
        (callee_of(instruction) && map_get(helpers, callee_of(instruction))))
      return false;
  }
  return true;
}

void inline_small_helpers(lowering *l, const value_list *helpers) {
  map all = {.pool = &l->pool};
  for (size_t i = 0; i < helpers->count; ++i)
    map_add(&all, helpers->items[i]);
  for (size_t i = 0; i < helpers->count; ++i) {
    LLVMValueRef helper = helpers->items[i];
    if (!is_kernel(helper) && !is_interposable(helper) && !has_attribute(helper, "noinline") &&
        is_small_leaf(helper, &all))
      add_attribute(helper, "alwaysinline");
  }
}

static bool holds_print(LLVMValueRef function) {
  FOR_EACH_INSTRUCTION(instruction, function) {
    if (is_print(instruction))
      return true;
  }
  return false;
}

void inline_assert_handler(lowering *l) {
  LLVMValueRef handler = LLVMGetNamedFunction(l->module, ASSERT_HANDLER);
  if (!handler || !is_local(handler) || has_attribute(handler, "optnone") || !holds_print(handler))
    return;
  mark_for_inlining(l, handler);
  inline_marked(l);
}
