#include "capture/ockl/lengths.h"

#include "ir/erase.h"
#include "ir/ir.h"
#include "ir/variables.h"

#include <llvm-c/DebugInfo.h>

enum { MAX_DEPTH = 10 };

static bool is_conditional(LLVMValueRef terminator) { return branch_condition(terminator) != NULL; }

// The block that an empty one leads to, or NULL.
static LLVMBasicBlockRef past_empty(LLVMBasicBlockRef block) {
  LLVMValueRef first = LLVMGetFirstInstruction(block);
  return is_branch(first) && !is_conditional(first) ? LLVMGetSuccessor(first, 0) : NULL;
}

static bool tests_for_nul(LLVMValueRef condition) {
  if (!LLVMIsAICmpInst(condition))
    return false;
  LLVMValueRef byte = LLVMGetOperand(condition, 0);
  LLVMIntPredicate predicate = LLVMGetICmpPredicate(condition);
  return (predicate == LLVMIntEQ || predicate == LLVMIntNE) && LLVMIsALoadInst(byte) &&
         is_integer_of(byte, 8) && LLVMIsNull(LLVMGetOperand(condition, 1));
}

// A loop of one block, or one and an empty body, that ends only at a zero byte.
static bool is_scan(LLVMBasicBlockRef block) {
  LLVMValueRef branch = LLVMGetBasicBlockTerminator(block);
  if (!is_conditional(branch) || !tests_for_nul(LLVMGetCondition(branch)))
    return false;
  LLVMBasicBlockRef onward =
      LLVMGetSuccessor(branch, LLVMGetICmpPredicate(LLVMGetCondition(branch)) == LLVMIntEQ);
  return onward == block || past_empty(onward) == block;
}

static LLVMBasicBlockRef trace(lowering *l, LLVMValueRef value, unsigned depth);

// The other way round the loop is for a null or an empty string, and has a constant length.
static LLVMBasicBlockRef trace_merge(lowering *l, LLVMValueRef phi, unsigned depth) {
  if (LLVMCountIncoming(phi) > 2)
    return NULL;
  LLVMValueRef first = LLVMGetIncomingValue(phi, 0);
  LLVMValueRef last = LLVMGetIncomingValue(phi, LLVMCountIncoming(phi) - 1);
  uint64_t constant;
  if (first == last || (is_known_integer(first, &constant) && constant <= 1))
    return trace(l, last, depth);
  return is_known_integer(last, &constant) && constant <= 1 ? trace(l, first, depth) : NULL;
}

// Follows only steps that leave a length at least the string's: end - start, + 1, and casts.
static LLVMBasicBlockRef trace(lowering *l, LLVMValueRef value, unsigned depth) {
  if (!LLVMIsAInstruction(value) || depth++ == MAX_DEPTH)
    return NULL;
  if (is_scan(LLVMGetInstructionParent(value)))
    return LLVMGetInstructionParent(value);
  uint64_t addend;
  LLVMValueRef store;
  switch (opcode_of(value)) {
  case LLVMPHI: return trace_merge(l, value, depth);
  case LLVMLoad:
    store = store_read_by(l, value);
    return store ? trace(l, LLVMGetOperand(store, 0), depth) : NULL;
  case LLVMAdd:
    // For a literal, `1 - start` is a constant expression.
    if (!LLVMIsAConstantExpr(LLVMGetOperand(value, 1)) &&
        (!is_known_integer(LLVMGetOperand(value, 1), &addend) || addend > 2))
      return NULL;
    return trace(l, LLVMGetOperand(value, 0), depth);
  case LLVMSub:
    if (!is_cast(LLVMGetOperand(value, 1)))
      return NULL;
    return trace(l, LLVMGetOperand(value, 0), depth);
  case LLVMShl: // With the next, the optimiser's way to pass a length through an int.
  case LLVMAShr:
    if (!is_known_integer(LLVMGetOperand(value, 1), &addend) || addend != 32)
      return NULL;
    return trace(l, LLVMGetOperand(value, 0), depth);
  default: return LLVMIsACastInst(value) ? trace(l, LLVMGetOperand(value, 0), depth) : NULL;
  }
}

LLVMBasicBlockRef find_scan(lowering *l, LLVMValueRef length) { return trace(l, length, 0); }

// A number, plus some multiple of one global's address.
typedef struct address_sum {
  LLVMValueRef global;
  int64_t multiple;
  uint64_t number;
} address_sum;

static LLVMValueRef base_of(lowering *l, LLVMValueRef pointer, int64_t *offset) {
  for (LLVMValueRef inner;
       LLVMIsAConstant(pointer) && (inner = strip_offset(l->module, pointer, offset));)
    pointer = inner;
  return pointer;
}

static bool add_term(lowering *l, address_sum *sum, LLVMValueRef term, int64_t sign,
                     unsigned depth) {
  uint64_t number;
  int64_t offset = 0;
  LLVMOpcode opcode = opcode_of(term);
  if (depth++ == MAX_DEPTH)
    return false;
  if (opcode == LLVMAdd || opcode == LLVMSub)
    return add_term(l, sum, LLVMGetOperand(term, 0), sign, depth) &&
           add_term(l, sum, LLVMGetOperand(term, 1), opcode == LLVMSub ? -sign : sign, depth);
  if (opcode == LLVMPtrToInt && base_of(l, LLVMGetOperand(term, 0), &offset) == sum->global) {
    sum->multiple += sign;
    number = (uint64_t)offset;
  } else if (!is_known_integer(term, &number)) {
    return false;
  }
  sum->number += (uint64_t)sign * number;
  return true;
}

// LLVM does not know that a global is not null once its address space is cast.
static bool tests_for_null(lowering *l, LLVMValueRef condition, LLVMValueRef global) {
  int64_t offset = 0;
  return LLVMIsAICmpInst(condition) && LLVMGetICmpPredicate(condition) == LLVMIntEQ &&
         base_of(l, LLVMGetOperand(condition, 0), &offset) == global &&
         LLVMIsAConstantPointerNull(base_of(l, LLVMGetOperand(condition, 1), &offset));
}

bool is_known_length(lowering *l, LLVMValueRef length, LLVMValueRef global, uint64_t *bytes) {
  length = stored_value(l, length);
  if (LLVMIsASelectInst(length) && tests_for_null(l, LLVMGetOperand(length, 0), global))
    length = LLVMGetOperand(length, 2);
  address_sum sum = {global, 0, 0};
  bool is_known = add_term(l, &sum, length, 1, 0) && !sum.multiple;
  *bytes = sum.number;
  return is_known;
}

bool is_clang_length(LLVMValueRef length) {
  if (!LLVMIsAPHINode(length) || LLVMCountIncoming(length) != 2)
    return false;
  LLVMValueRef counted = LLVMGetIncomingValue(length, 0);
  return LLVMIsNull(LLVMGetIncomingValue(length, 1)) && opcode_of(counted) == LLVMAdd &&
         opcode_of(LLVMGetOperand(counted, 0)) == LLVMSub;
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

// Clang skips its loop for a null string. With the loop empty, that test decides nothing.
static void remove_null_test(lowering *l, LLVMBasicBlockRef loop) {
  LLVMBasicBlockRef test = only_predecessor(loop);
  LLVMBasicBlockRef done = past_empty(loop);
  LLVMBasicBlockRef join = past_empty(done);
  if (!test || !join || only_predecessor(done) != loop ||
      LLVMIsAPHINode(LLVMGetFirstInstruction(join)))
    return;
  LLVMValueRef branch = LLVMGetBasicBlockTerminator(test);
  if (!is_conditional(branch) || LLVMGetSuccessor(branch, 0) != join)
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
