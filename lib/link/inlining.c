#include "link/inlining.h"

#include "ir/attributes.h"
#include "ir/ir.h"
#include "link/aliasing.h"

static bool loads_from_here_on(LLVMValueRef instruction) {
  for (; instruction; instruction = LLVMGetNextInstruction(instruction))
    if (may_load_globally(instruction))
      return true;
  return false;
}

static bool precedes_global_load(lowering *l, LLVMValueRef call) {
  block_list later = {0};
  blocks_after(&l->pool, call, &later);
  for (size_t i = 0; i < later.count; ++i)
    if (loads_from_here_on(LLVMGetFirstInstruction(later.items[i])))
      return true;
  return loads_from_here_on(call);
}

// One call is smaller inlined. But in the open, the runtime's stores and fences would turn a
// kernel's later scalar loads into vector loads; and unoptimised, its values would all spill.
bool should_inline(lowering *l, LLVMValueRef function) {
  if (l->options.inlining != INLINE_AUTO)
    return l->options.inlining == INLINE_ALWAYS;
  LLVMUseRef use = LLVMGetFirstUse(function);
  if (!use || LLVMGetNextUse(use))
    return false;
  LLVMValueRef call = LLVMGetUser(use);
  LLVMValueRef caller = function_of(call);
  return !has_attribute(caller, "optnone") && !(is_kernel(caller) && precedes_global_load(l, call));
}
