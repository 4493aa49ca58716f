#include "ir/varying.h"

#include "ir/attributes.h"
#include "ir/ir.h"

bool is_arithmetic(LLVMValueRef instruction) {
  if (calls_prefix(instruction, "llvm."))
    return !has_attribute(callee_of(instruction), "convergent");
  return LLVMIsABinaryOperator(instruction) || LLVMIsAUnaryOperator(instruction) ||
         LLVMIsACastInst(instruction) || LLVMIsASelectInst(instruction);
}

static bool is_thread_id(LLVMValueRef value) {
  return calls_prefix(value, "llvm.amdgcn.workitem.id.x");
}

// LLVM knows that the lanes of a wave share the high bits of their id.
static bool may_drop_low_bits(LLVMValueRef instruction) {
  uint64_t mask;
  switch (LLVMGetInstructionOpcode(instruction)) {
  case LLVMLShr:
  case LLVMAShr: return true;
  case LLVMAnd: return !is_known_integer(LLVMGetOperand(instruction, 1), &mask) || mask % 2 == 0;
  default: return false;
  }
}

static bool varies_with(LLVMValueRef user, LLVMValueRef operand) {
  if (is_thread_id(operand) && may_drop_low_bits(user))
    return false;
  return is_arithmetic(user) || LLVMIsAGetElementPtrInst(user) || LLVMIsALoadInst(user) ||
         LLVMIsAPHINode(user) || LLVMIsAExtractElementInst(user);
}

map find_varying(arena *pool, LLVMValueRef kernel) {
  map varying = {.pool = pool};
  value_list pending = {0};
  FOR_EACH_INSTRUCTION(instruction, kernel) {
    if (is_thread_id(instruction))
      PUSH(pool, pending, instruction);
  }
  while (pending.count) {
    LLVMValueRef value = pending.items[--pending.count];
    FOR_EACH_USE(use, value) {
      if (varies_with(LLVMGetUser(use), value) && map_add(&varying, LLVMGetUser(use)))
        PUSH(pool, pending, LLVMGetUser(use));
    }
  }
  return varying;
}
