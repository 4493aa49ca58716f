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

typedef struct comparison {
  LLVMValueRef left;
  LLVMIntPredicate predicate;
  LLVMValueRef right;
} comparison;

static const struct {
  LLVMIntPredicate negated, mirrored;
} PREDICATES[] = {
    [LLVMIntEQ] = {LLVMIntNE, LLVMIntEQ},    [LLVMIntNE] = {LLVMIntEQ, LLVMIntNE},
    [LLVMIntUGT] = {LLVMIntULE, LLVMIntULT}, [LLVMIntUGE] = {LLVMIntULT, LLVMIntULE},
    [LLVMIntULT] = {LLVMIntUGE, LLVMIntUGT}, [LLVMIntULE] = {LLVMIntUGT, LLVMIntUGE},
    [LLVMIntSGT] = {LLVMIntSLE, LLVMIntSLT}, [LLVMIntSGE] = {LLVMIntSLT, LLVMIntSLE},
    [LLVMIntSLT] = {LLVMIntSGE, LLVMIntSGT}, [LLVMIntSLE] = {LLVMIntSGT, LLVMIntSGE},
};

// What the branch has tested when it takes the edge, turned so that `left` comes first. All zero if
// it has not compared that value.
static comparison known_on(edge taken, LLVMValueRef left) {
  LLVMValueRef branch = LLVMGetBasicBlockTerminator(taken.from);
  LLVMValueRef test = branch_condition(branch);
  if (!LLVMIsAICmpInst(test) || LLVMGetSuccessor(branch, 0) == LLVMGetSuccessor(branch, 1))
    return (comparison){0};
  LLVMIntPredicate predicate = LLVMGetICmpPredicate(test);
  if (LLVMGetSuccessor(branch, 0) != taken.to)
    predicate = PREDICATES[predicate].negated;
  if (LLVMGetOperand(test, 0) == left)
    return (comparison){left, predicate, LLVMGetOperand(test, 1)};
  if (LLVMGetOperand(test, 1) == left)
    return (comparison){left, PREDICATES[predicate].mirrored, LLVMGetOperand(test, 0)};
  return (comparison){0};
}

// Whether the only way to `last` has tested it.
static bool holds_on(edge last, comparison wanted) {
  for (unsigned i = 0; i < MOST_EDGES_BACK && last.from; ++i) {
    comparison known = known_on(last, wanted.left);
    if (known.predicate == wanted.predicate && known.right == wanted.right)
      return true;
    last = (edge){only_predecessor(last.from), last.from};
  }
  return false;
}

static bool adds_one_to(LLVMValueRef step, LLVMValueRef counter) {
  uint64_t amount;
  return LLVMIsAInstruction(step) && LLVMGetInstructionOpcode(step) == LLVMAdd &&
         LLVMGetOperand(step, 0) == counter && is_known_integer(LLVMGetOperand(step, 1), &amount) &&
         amount == 1 && !is_integer_of(step, 1); // With one bit, a signed 1 is -1.
}

// A counter that starts below its end, and stops on reaching it, is always below it.
static void restore_flags(LLVMValueRef counter, unsigned entry, unsigned latch) {
  LLVMBasicBlockRef header = LLVMGetInstructionParent(counter);
  LLVMValueRef step = LLVMGetIncomingValue(counter, latch);
  if (!adds_one_to(step, counter))
    return;
  comparison goes_on = known_on((edge){LLVMGetIncomingBlock(counter, latch), header}, step);
  if (goes_on.predicate != LLVMIntNE)
    return;
  edge way_in = {LLVMGetIncomingBlock(counter, entry), header};
  LLVMValueRef start = LLVMGetIncomingValue(counter, entry);
  if (holds_on(way_in, (comparison){start, LLVMIntSLT, goes_on.right}))
    LLVMSetNSW(step, true);
  if (holds_on(way_in, (comparison){start, LLVMIntULT, goes_on.right}))
    LLVMSetNUW(step, true);
}

void restore_counter_flags(LLVMValueRef function) {
  FOR_EACH_INSTRUCTION(instruction, function) {
    if (LLVMIsAPHINode(instruction) && LLVMCountIncoming(instruction) == 2) {
      restore_flags(instruction, 0, 1);
      restore_flags(instruction, 1, 0);
    }
  }
}
