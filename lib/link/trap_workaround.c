#include "ir/ir.h"
#include "link/link.h"

static bool is_gfx11(lowering *l, LLVMValueRef function) {
  return span_starts_with(gpu_of(l, function), "gfx11");
}

static bool may_be_gfx11(lowering *l, LLVMValueRef function) {
  return is_gfx11(l, function) || !gpu_of(l, function).length;
}

// An empty asm after the trap makes no code. But it does not survive a second optimisation of the
// saved module, as in LTO, so it is only for where a call is forbidden or may be needless.
static void pad(lowering *l, LLVMValueRef trap) {
  LLVMPositionBuilderBefore(l->builder, LLVMGetNextInstruction(trap));
  build_empty_assembly(l, LLVMVoidTypeInContext(l->context), "", NULL);
  // Otherwise the optimiser removes whatever follows.
  remove_attribute(trap, "noreturn");
  remove_attribute(callee_of(trap), "noreturn");
}

static bool calls_printing_runtime(const lowering *l) {
  FOR_EACH_FUNCTION(function, l->module) {
    if (is_printing_runtime(function))
      return true;
  }
  return false;
}

static void move_out(lowering *l, LLVMValueRef trap) {
  LLVMPositionBuilderBefore(l->builder, trap);
  call_runtime(l, "trap", NULL, 0);
  LLVMInstructionEraseFromParent(trap);
}

static value_list find_final_traps(lowering *l) {
  value_list traps = {0};
  FOR_EACH_FUNCTION(function, l->module) {
    if (!may_be_gfx11(l, function) || is_own(function))
      continue;
    FOR_EACH_INSTRUCTION(instruction, function) {
      if (is_trap(instruction) && LLVMIsAUnreachableInst(LLVMGetNextInstruction(instruction)))
        PUSH(&l->pool, traps, instruction);
    }
  }
  return traps;
}

void isolate_traps(lowering *l) {
  if (!miscompiles_calls_after_traps() || !calls_printing_runtime(l))
    return;
  value_list traps = find_final_traps(l);
  for (size_t i = 0; i < traps.count; ++i) {
    if (l->options.inlining != INLINE_ALWAYS && is_gfx11(l, function_of(traps.items[i])))
      move_out(l, traps.items[i]);
    else
      pad(l, traps.items[i]);
  }
}
