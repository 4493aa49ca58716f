#include "capture/ockl/ockl.h"

// The block that an empty one leads to, or NULL.
static LLVMBasicBlockRef past_empty(LLVMBasicBlockRef block) {
  LLVMValueRef first = LLVMGetFirstInstruction(block);
  return is_branch(first) && !branch_condition(first) ? LLVMGetSuccessor(first, 0) : NULL;
}

static bool is_unobserved(LLVMBasicBlockRef loop) {
  FOR_EACH_IN_BLOCK(instruction, loop) {
    if (!is_pure(instruction) && !is_branch(instruction))
      return false;
    FOR_EACH_USE(use, instruction) {
      if (LLVMGetInstructionParent(LLVMGetUser(use)) != loop)
        return false;
    }
  }
  return true;
}

static void redirect(lowering *l, LLVMBasicBlockRef from, LLVMBasicBlockRef to) {
  LLVMValueRef old = LLVMGetBasicBlockTerminator(from);
  LLVMPositionBuilderBefore(l->builder, old);
  LLVMBuildBr(l->builder, to);
  erase_with_operands(old);
}

// Clang skips its loop for a null string. With the loop empty, that test decides nothing, and
// at -O0 it would keep two prints from being joined.
static void remove_null_test(lowering *l, LLVMBasicBlockRef loop) {
  LLVMBasicBlockRef test = only_predecessor(loop);
  LLVMBasicBlockRef done = past_empty(loop);
  LLVMBasicBlockRef join = past_empty(done);
  if (!test || !join || only_predecessor(done) != loop ||
      LLVMIsAPHINode(LLVMGetFirstInstruction(join)))
    return;
  LLVMValueRef branch = LLVMGetBasicBlockTerminator(test);
  if (!branch_condition(branch) || LLVMGetSuccessor(branch, 0) != join)
    return;
  redirect(l, test, join);
  LLVMDeleteBasicBlock(loop);
  LLVMDeleteBasicBlock(done);
}

void remove_scan(lowering *l, LLVMBasicBlockRef loop) {
  LLVMValueRef branch = LLVMGetBasicBlockTerminator(loop);
  bool repeats_first = LLVMGetSuccessor(branch, 0) == loop;
  bool repeats_second = LLVMGetSuccessor(branch, 1) == loop;
  if (repeats_first == repeats_second || !is_unobserved(loop))
    return;
  redirect(l, loop, LLVMGetSuccessor(branch, repeats_first));
  // What is left are the cycles through the phis.
  for (LLVMValueRef first; !is_branch(first = LLVMGetFirstInstruction(loop));) {
    LLVMReplaceAllUsesWith(first, LLVMGetPoison(LLVMTypeOf(first)));
    erase_with_operands(first);
  }
  remove_null_test(l, loop);
}
