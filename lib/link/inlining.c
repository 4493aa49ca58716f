// `inline=auto` considers only a part of the runtime that has one call, since only then is the
// inlined form smaller. Each form has its own cost in registers, and so in occupancy:
//
//              VGPRs                                SGPRs
//   a call     about 6, while it runs               keeps the caller's values out of s0 to s33
//   inlined    up to 20, in all of a loop           about 20, wherever they are free
#include "link/inlining.h"

#include "ir/attributes.h"
#include "ir/ir.h"
#include "ir/pressure.h"
#include "ir/varying.h"
#include "link/aliasing.h"
#include "target.h"

enum {
  FEW_VGPRS = 24, // With the inlined runtime's, still far from the 64 past which waves are lost.
  MANY_SGPRS = 56 // With a call's, near the 100 past which gfx9 loses a wave.
};

static bool loads_uniformly_from(LLVMValueRef instruction, const map *varying) {
  for (; instruction; instruction = LLVMGetNextInstruction(instruction))
    if (may_load_globally(instruction) && !map_get(varying, instruction))
      return true;
  return false;
}

// The runtime's stores and fences would turn a kernel's later scalar loads into vector loads.
static bool precedes_uniform_load(LLVMValueRef call, const block_list *later, const map *varying) {
  for (size_t i = 0; i < later->count; ++i)
    if (loads_uniformly_from(LLVMGetFirstInstruction(later->items[i]), varying))
      return true;
  return loads_uniformly_from(call, varying);
}

// From gfx10 on, every wave has all the SGPRs that it can name.
static bool sgprs_cost_a_wave(lowering *l, LLVMValueRef caller, pressure needed) {
  return needed.scalar >= MANY_SGPRS && span_starts_with(gpu_of(l, caller), "gfx9");
}

static bool is_cheaper_inlined(lowering *l, LLVMValueRef call) {
  LLVMValueRef caller = function_of(call);
  if (has_attribute(caller, "optnone")) // Its values would all spill.
    return false;
  map varying = find_varying(&l->pool, caller);
  pressure needed = guess_pressure(l, caller, &varying);
  if (needed.vector > FEW_VGPRS)
    return false;
  block_list later = {0};
  map is_later = blocks_after(&l->pool, call, &later);
  if (is_kernel(caller) && precedes_uniform_load(call, &later, &varying))
    return false;
  bool is_in_loop = map_get(&is_later, LLVMGetInstructionParent(call));
  return !is_in_loop || sgprs_cost_a_wave(l, caller, needed);
}

bool should_inline(lowering *l, LLVMValueRef function) {
  if (l->options.inlining != INLINE_AUTO)
    return l->options.inlining == INLINE_ALWAYS;
  LLVMUseRef use = LLVMGetFirstUse(function);
  return use && !LLVMGetNextUse(use) && is_cheaper_inlined(l, LLVMGetUser(use));
}
