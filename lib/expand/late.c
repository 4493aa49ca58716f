// The last few steps that make the value are repeated, from a copy of their input that LLVM cannot
// see through or move. Its optimiser then removes the first ones, unless something else uses them.
//
//   %k = add i32 %i, 1                    call @hcprintf.printf_begin(...)
//   call @hcprintf.printf_begin(...)      %pinned = call i32 asm sideeffect "", "=v,0"(i32 %i)
//   store i32 %k, ...                     %k = add i32 %pinned, 1
//                                         store i32 %k, ...
#include "expand/expand.h"

enum { MOST_STEPS = 6, NO_INPUT = -1 };

static bool fills_registers(LLVMValueRef value) {
  if (!has_type(value, LLVMPointerTypeKind))
    return is_integer_of(value, 32) || is_integer_of(value, 64) ||
           has_type(value, LLVMFloatTypeKind) || has_type(value, LLVMDoubleTypeKind);
  unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(value));
  return space == FLAT_SPACE || space == GLOBAL_SPACE;
}

static bool has_one_use_at_most(LLVMValueRef value) {
  return !has_uses(value) || !LLVMGetNextUse(LLVMGetFirstUse(value));
}

// Whether repeating it gives the same bits, and keeps no more registers alive than it frees. No
// arithmetic on floats does: LLVM fuses and reorders that by what stands around it. Widening one is
// exact, but may cancel a narrowing, so it is moved only where the print alone sees its result.
static bool is_worth_repeating(LLVMValueRef value) {
  switch (LLVMIsAInstruction(value) ? LLVMGetInstructionOpcode(value) : 0) {
  case LLVMZExt:
  case LLVMSExt:
  case LLVMGetElementPtr:
  case LLVMPtrToInt: return true;
  case LLVMAdd:
  case LLVMSub:
  case LLVMMul:
  case LLVMShl:
  case LLVMLShr:
  case LLVMAShr:
  case LLVMAnd:
  case LLVMOr:
  case LLVMXor:
  case LLVMBitCast:
  case LLVMFPExt:
  case LLVMAddrSpaceCast: return has_one_use_at_most(value);
  default: return false;
  }
}

// A kernel's parameters are in scalar registers, or can be loaded again.
static bool holds_vector_registers(LLVMValueRef value) {
  if (LLVMIsAAddrSpaceCastInst(value))
    value = LLVMGetOperand(value, 0);
  return LLVMIsAInstruction(value) ||
         (LLVMIsAArgument(value) && !is_kernel(LLVMGetParamParent(value)));
}

// The operand to go on from: the only one that holds vector registers, or else any variable.
static int input_of(LLVMValueRef step) {
  int input = NO_INPUT;
  bool is_held = false;
  for (int i = 0; i < LLVMGetNumOperands(step); ++i) {
    LLVMValueRef operand = LLVMGetOperand(step, (unsigned)i);
    if (is_held && holds_vector_registers(operand))
      return NO_INPUT;
    if (!is_held && !LLVMIsAConstant(operand)) {
      input = i;
      is_held = holds_vector_registers(operand);
    }
  }
  return input != NO_INPUT && fills_registers(LLVMGetOperand(step, (unsigned)input)) ? input
                                                                                     : NO_INPUT;
}

// LLVM would keep the zero of a `zext` in a register throughout the loop around the print.
static LLVMValueRef build_with_late_zero(lowering *l, LLVMValueRef low) {
  LLVMValueRef halves = LLVMGetPoison(LLVMVectorType(l->i32, 2));
  halves = LLVMBuildInsertElement(l->builder, halves, low, int32(l, 0), "");
  halves =
      LLVMBuildInsertElement(l->builder, halves, build_pinned(l, int32(l, 0)), int32(l, 1), "");
  return LLVMBuildBitCast(l->builder, halves, l->i64, "");
}

static LLVMValueRef repeat(lowering *l, LLVMValueRef value, unsigned steps_left) {
  int input = steps_left && is_worth_repeating(value) ? input_of(value) : NO_INPUT;
  if (input == NO_INPUT)
    return build_pinned(l, value);
  LLVMValueRef made = repeat(l, LLVMGetOperand(value, (unsigned)input), steps_left - 1);
  if (LLVMIsAZExtInst(value) && is_integer_of(value, 64))
    return build_with_late_zero(l, made);
  LLVMValueRef copy = LLVMInstructionClone(value);
  LLVMSetOperand(copy, (unsigned)input, made);
  LLVMInsertIntoBuilder(l->builder, copy);
  return copy;
}

LLVMValueRef build_late(lowering *l, LLVMValueRef value) { return repeat(l, value, MOST_STEPS); }

void end_late(lowering *l) {
  mark_as_print(l, build_intrinsic(l, "llvm.amdgcn.sched.barrier", NULL, int32(l, 0)));
}
