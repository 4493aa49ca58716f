#include "ir/ir.h"

#include <llvm-c/Transforms/PassBuilder.h>
#include <stdlib.h>

// LLVM's inliner merges these into the caller: see the MergeRules in llvm/IR/Attributes.td.
static const char *const LOST_UNLESS_CALLEE_HAS[] = {
    "approx-func-fp-math",     "less-precise-fpmad", "mustprogress",   "no-infs-fp-math",
    "no-signed-zeros-fp-math", "no-nans-fp-math",    "unsafe-fp-math", NULL};
static const char *const GAINED_FROM_CALLEE[] = {"no-jump-tables",
                                                 "noimplicitfloat",
                                                 "null_pointer_is_valid",
                                                 "probe-stack",
                                                 "profile-sample-accurate",
                                                 "speculative_load_hardening",
                                                 "ssp",
                                                 "sspreq",
                                                 "sspstrong",
                                                 "stack-probe-size",
                                                 NULL};

static bool is_set(LLVMValueRef function, const char *name) {
  return has_attribute(function, name) && !span_is(attribute_value(function, name), "false");
}

static bool has_more_of(const char *const *names, LLVMValueRef function, LLVMValueRef other) {
  for (; *names; ++names)
    if (is_set(function, *names) && !is_set(other, *names))
      return true;
  return false;
}

void make_inlinable(LLVMValueRef function) {
  for (const char *const *name = LOST_UNLESS_CALLEE_HAS; *name; ++name)
    set_attribute_value(function, *name, span_of("true"));
}

void mark_for_inlining(lowering *l, LLVMValueRef call) {
  if (has_attribute(call, "noinline") ||
      has_more_of(LOST_UNLESS_CALLEE_HAS, function_of(call), callee_of(call)) ||
      has_more_of(GAINED_FROM_CALLEE, callee_of(call), function_of(call)))
    return;
  add_attribute(call, "alwaysinline");
  PUSH(&l->pool, l->inlined, span_copy(&l->pool, name_of(callee_of(call))));
}

void inline_marked(lowering *l) {
  if (l->inlined.count)
    run_passes(l->module, "always-inline");
  while (l->inlined.count)
    delete_if_unused(l, l->inlined.items[--l->inlined.count]);
}

void run_passes(LLVMModuleRef module, const char *pipeline) {
  LLVMPassBuilderOptionsRef settings = LLVMCreatePassBuilderOptions();
  if (LLVMRunPasses(module, pipeline, NULL, settings))
    abort(); // Only a misspelt pipeline fails.
  LLVMDisposePassBuilderOptions(settings);
}
