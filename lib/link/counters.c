// When LLVM rewrites a loop's test from `<` to `!=`, the step keeps its `nsw` or `nuw` only if every
// call in the loop is sure to return. Without the flag, the back end makes each address anew in
// vector registers, where it would have stepped a scalar pointer. A print cannot promise to return:
// LLVM would delete one that comes before undefined behaviour. But this shape proves the flag:
//
//           br (icmp slt %start, %end), %loop, ...       on the only way to the loop
//   loop:   %i = phi [%start, ...], [%next, %latch]
//   latch:  %next = add %i, 1
//           br (icmp ne %next, %end), %loop, ...
#include "link/counters.h"

#include "ir/ir.h"

enum { MOST_EDGES_BACK = 8 };

typedef struct edge {
  LLVMBasicBlockRef from, to;
} edge;

// One relation as a branch can test it: as it is or negated, and with its operands either way round.
typedef struct relation {
  LLVMIntPredicate plain, mirrored, negated, negated_and_mirrored;
} relation;

static const relation DIFFERS = {LLVMIntNE, LLVMIntNE, LLVMIntEQ, LLVMIntEQ};
static const relation SIGNED_BELOW = {LLVMIntSLT, LLVMIntSGT, LLVMIntSGE, LLVMIntSLE};
static const relation UNSIGNED_BELOW = {LLVMIntULT, LLVMIntUGT, LLVMIntUGE, LLVMIntULE};

// The value to which `left` has that relation whenever the branch takes the edge, or NULL.
static LLVMValueRef right_side_on(edge taken, LLVMValueRef left, relation wanted) {
  LLVMValueRef branch = LLVMGetBasicBlockTerminator(taken.from);
  LLVMValueRef test = branch_condition(branch);
  if (!LLVMIsAICmpInst(test) || LLVMGetSuccessor(branch, 0) == LLVMGetSuccessor(branch, 1))
    return NULL;
  bool is_true = LLVMGetSuccessor(branch, 0) == taken.to;
  LLVMIntPredicate predicate = LLVMGetICmpPredicate(test);
  if (LLVMGetOperand(test, 0) == left && predicate == (is_true ? wanted.plain : wanted.negated))
    return LLVMGetOperand(test, 1);
  if (LLVMGetOperand(test, 1) == left &&
      predicate == (is_true ? wanted.mirrored : wanted.negated_and_mirrored))
    return LLVMGetOperand(test, 0);
  return NULL;
}

// Whether the only way to `last` has tested it.
static bool holds_on(edge last, LLVMValueRef left, relation wanted, LLVMValueRef right) {
  for (unsigned i = 0; i < MOST_EDGES_BACK && last.from; ++i) {
    if (right_side_on(last, left, wanted) == right)
      return true;
    last = (edge){only_predecessor(last.from), last.from};
  }
  return false;
}

static bool adds_one_to(LLVMValueRef step, LLVMValueRef counter) {
  uint64_t amount;
  return opcode_of(step) == LLVMAdd && LLVMGetOperand(step, 0) == counter &&
         is_known_integer(LLVMGetOperand(step, 1), &amount) && amount == 1 &&
         !is_integer_of(step, 1); // With one bit, a signed 1 is -1.
}

// A counter that starts below its end, and stops on reaching it, is always below it.
static void restore_flags(LLVMValueRef counter, unsigned entry, unsigned latch) {
  LLVMBasicBlockRef header = LLVMGetInstructionParent(counter);
  LLVMValueRef step = LLVMGetIncomingValue(counter, latch);
  if (!adds_one_to(step, counter))
    return;
  edge way_back = {LLVMGetIncomingBlock(counter, latch), header};
  LLVMValueRef end = right_side_on(way_back, step, DIFFERS);
  if (!end)
    return;
  edge way_in = {LLVMGetIncomingBlock(counter, entry), header};
  LLVMValueRef start = LLVMGetIncomingValue(counter, entry);
  if (holds_on(way_in, start, SIGNED_BELOW, end))
    LLVMSetNSW(step, true);
  if (holds_on(way_in, start, UNSIGNED_BELOW, end))
    LLVMSetNUW(step, true);
}

void restore_counter_flags(LLVMValueRef function) {
  FOR_EACH_BLOCK(block, function) {
    for (LLVMValueRef phi = LLVMGetFirstInstruction(block); LLVMIsAPHINode(phi);
         phi = LLVMGetNextInstruction(phi)) {
      if (LLVMCountIncoming(phi) == 2) {
        restore_flags(phi, 0, 1);
        restore_flags(phi, 1, 0);
      }
    }
  }
}
