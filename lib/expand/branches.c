#include "expand/expand.h"
#include "link/link.h"

#include <string.h>

LLVMValueRef builder_position(lowering *l) {
  LLVMValueRef marker = LLVMBuildUnreachable(l->builder);
  LLVMValueRef position = LLVMGetNextInstruction(marker);
  LLVMInstructionEraseFromParent(marker);
  return position;
}

// The part before the instruction keeps the block's name.
static LLVMBasicBlockRef split_naming_rest(lowering *l, LLVMValueRef instruction,
                                           const char *name) {
  LLVMValueRef rest = LLVMBasicBlockAsValue(LLVMGetInstructionParent(instruction));
  const char *kept = span_copy(&l->pool, name_of(rest));
  LLVMBasicBlockRef first = split_before(l, instruction);
  LLVMSetValueName2(rest, name, strlen(name));
  LLVMSetValueName2(LLVMBasicBlockAsValue(first), kept, strlen(kept));
  return first;
}

// It makes no instruction. But LLVM copies no block that holds one, so it cannot thread the
// kernel's own code into both sides of our branch, where the lanes would run it out of step.
// And where paths meet, the back end takes the last effect on each for a store, unless it is a
// barrier. The kernel's uniform loads would then be vector ones.
LLVMValueRef build_barrier(lowering *l) {
  LLVMValueRef barrier = build_intrinsic(l, "llvm.amdgcn.wave.barrier", NULL, NULL);
  mark_as_print(l, barrier);
  return barrier;
}

branch open_uniform_branch(lowering *l, LLVMValueRef start, LLVMValueRef before,
                           LLVMValueRef condition, const char *name) {
  LLVMBasicBlockRef join = LLVMGetInstructionParent(before);
  LLVMPositionBuilderBefore(l->builder, before); // For its debug location.
  LLVMPositionBuilderAtEnd(l->builder, split_naming_rest(l, before, "printf.end"));
  LLVMValueRef last = build_barrier(l);
  LLVMValueRef end = LLVMBuildBr(l->builder, join);
  start = start == before ? last : start;
  LLVMBasicBlockRef fork = split_naming_rest(l, start, name);
  LLVMPositionBuilderAtEnd(l->builder, fork);
  build_barrier(l);
  LLVMBuildCondBr(l->builder, condition, LLVMGetInstructionParent(start), join);
  LLVMPositionBuilderBefore(l->builder, last);
  return (branch){fork, end, before};
}

branch open_branch(lowering *l, LLVMValueRef condition, const char *name) {
  LLVMValueRef resume = builder_position(l), meeting = build_lane_use(l);
  build_barrier(l);
  branch opened = open_uniform_branch(l, meeting, meeting, condition, name);
  opened.resume = resume;
  return opened;
}

LLVMValueRef close_branch(lowering *l, branch opened, LLVMValueRef taken, LLVMValueRef otherwise) {
  LLVMValueRef merged = taken;
  if (taken != otherwise) {
    LLVMBasicBlockRef sources[] = {LLVMGetInstructionParent(opened.end), opened.fork};
    LLVMValueRef first = LLVMGetFirstInstruction(LLVMGetSuccessor(opened.end, 0));
    LLVMPositionBuilderBeforeInstrAndDbgRecords(l->builder, first);
    merged = LLVMBuildPhi(l->builder, l->i32, "printf.result");
    LLVMAddIncoming(merged, (LLVMValueRef[]){taken, otherwise}, sources, 2);
  }
  LLVMPositionBuilderBefore(l->builder, opened.resume);
  return merged;
}
