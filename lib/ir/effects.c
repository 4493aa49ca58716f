#include "ir/ir.h"

bool is_pure(LLVMValueRef value) {
  if (LLVMIsALoadInst(value))
    return !LLVMGetVolatile(value) && LLVMGetOrdering(value) == LLVMAtomicOrderingNotAtomic;
  return LLVMIsACastInst(value) || LLVMIsABinaryOperator(value) || LLVMIsACmpInst(value) ||
         LLVMIsAGetElementPtrInst(value) || LLVMIsAPHINode(value) || LLVMIsASelectInst(value);
}

bool has_side_effects(LLVMValueRef instruction) {
  if (is_call(instruction))
    return !callee_of(instruction) || !has_attribute(callee_of(instruction), "speculatable");
  return LLVMIsALoadInst(instruction)
             ? !is_pure(instruction)
             : LLVMIsAStoreInst(instruction) || LLVMIsAAtomicRMWInst(instruction) ||
                   LLVMIsAAtomicCmpXchgInst(instruction) || LLVMIsAFenceInst(instruction) ||
                   LLVMIsACallBrInst(instruction);
}

bool only_prints(LLVMValueRef instruction) {
  return calls_prefix(instruction, OWN_PREFIX) || calls_prefix(instruction, "__ockl_printf_") ||
         calls_prefix(instruction, "__ockl_fprintf_");
}

bool may_change_strings(lowering *l, LLVMValueRef instruction) {
  if (calls_prefix(instruction, "llvm.lifetime."))
    return !variable_at(l, LLVMGetOperand(instruction, LLVMGetNumArgOperands(instruction) - 1));
  if (LLVMIsAStoreInst(instruction))
    return !variable_at(l, LLVMGetOperand(instruction, 1));
  return has_side_effects(instruction) && !only_prints(instruction);
}
