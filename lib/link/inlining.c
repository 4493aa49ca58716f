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

// The runtime's stores and fences would turn a kernel's later scalar loads into vector loads.
static bool precedes_global_load(LLVMValueRef call, const block_list *later) {
  for (size_t i = 0; i < later->count; ++i)
    if (loads_from_here_on(LLVMGetFirstInstruction(later->items[i])))
      return true;
  return loads_from_here_on(call);
}

// A lone call is smaller inlined, so it is, unless that costs the function something else.
bool should_inline(lowering *l, LLVMValueRef function) {
  if (l->options.inlining != INLINE_AUTO)
    return l->options.inlining == INLINE_ALWAYS;
  LLVMUseRef use = LLVMGetFirstUse(function);
  if (!use || LLVMGetNextUse(use))
    return false;
  LLVMValueRef call = LLVMGetUser(use);
  LLVMValueRef caller = function_of(call);
  if (has_attribute(caller, "optnone")) // Its values would all spill.
    return false;
  block_list later = {0};
  map is_later = blocks_after(&l->pool, call, &later);
  // LLVM would hoist the runtime's addresses out of a loop, and they would hold registers of both
  // kinds in all of it, at a cost in occupancy. A call needs its few only while it runs.
  if (map_get(&is_later, LLVMGetInstructionParent(call)))
    return false;
  return !is_kernel(caller) || !precedes_global_load(call, &later);
}
