// One walk from the function's end to its start: a value is alive from its last use back to its
// definition. That ignores branches and loops, which is near enough for a guess.
#include "ir/pressure.h"

#include "ir/ir.h"

#include <llvm-c/Target.h>

typedef struct walk {
  LLVMTargetDataRef layout;
  const map *varying;
  bool has_scalars; // Only a kernel's arguments are known to be the same in all lanes.
  map seen;
  pressure alive, most;
} walk;

// A load or a store adds a constant offset itself.
static bool is_constant_offset(LLVMValueRef value) {
  return LLVMIsAGetElementPtrInst(value) &&
         LLVMIsAConstant(LLVMGetOperand(value, (unsigned)LLVMGetNumOperands(value) - 1));
}

static uint64_t registers_of(const walk *w, LLVMValueRef value) {
  LLVMTypeRef type = LLVMTypeOf(value);
  if (!LLVMTypeIsSized(type) || is_constant_offset(value))
    return 0;
  return (LLVMSizeOfTypeInBits(w->layout, type) + 31) / 32;
}

// What is computed may need the vector unit, even if all lanes agree on it.
static uint64_t *count_for(walk *w, LLVMValueRef value) {
  bool is_given = LLVMIsAArgument(value) || LLVMIsALoadInst(value);
  bool is_scalar = w->has_scalars && is_given && !map_get(w->varying, value);
  return is_scalar ? &w->alive.scalar : &w->alive.vector;
}

static void step_back_over(walk *w, LLVMValueRef instruction) {
  if (!map_add(&w->seen, instruction))
    *count_for(w, instruction) -= registers_of(w, instruction);
  for (int i = 0; i < LLVMGetNumOperands(instruction); ++i) {
    LLVMValueRef operand = LLVMGetOperand(instruction, (unsigned)i);
    if ((LLVMIsAInstruction(operand) || LLVMIsAArgument(operand)) && map_add(&w->seen, operand))
      *count_for(w, operand) += registers_of(w, operand);
  }
  if (w->alive.vector > w->most.vector)
    w->most.vector = w->alive.vector;
  if (w->alive.scalar > w->most.scalar)
    w->most.scalar = w->alive.scalar;
}

pressure guess_pressure(lowering *l, LLVMValueRef function, const map *varying) {
  walk w = {.layout = LLVMGetModuleDataLayout(l->module),
            .varying = varying,
            .has_scalars = is_kernel(function),
            .seen = {.pool = &l->pool}};
  for (LLVMBasicBlockRef block = LLVMGetLastBasicBlock(function); block;
       block = LLVMGetPreviousBasicBlock(block))
    for (LLVMValueRef each = LLVMGetLastInstruction(block); each;
         each = LLVMGetPreviousInstruction(each))
      step_back_over(&w, each);
  return w.most;
}
