// LLVM moves single instructions behind a branch, but not an argument that has branches or loops of
// its own, as `sinf(x)` does. So the test of a sleeping print goes in front of such blocks:
//
//   start:   ...
//            br %is_small, %series, %reduce       ; skipped from here
//   series:  ...
//   reduce:  ...
//   last:    %sine = phi ...
//            call @hcprintf.print.v2(..., %sine)
#include "expand/expand.h"

enum { MOST_BLOCKS = 32 };

// The blocks between `start` and `last`, and the instructions that would be skipped.
typedef struct region {
  LLVMBasicBlockRef start, last;
  LLVMValueRef print;
  map members;
} region;

static bool add_instructions(region *r, LLVMBasicBlockRef block) {
  map_add(&r->members, block);
  for (LLVMValueRef at = LLVMGetFirstInstruction(block); at && at != r->print;
       at = LLVMGetNextInstruction(at)) {
    if (has_side_effects(at) || (LLVMIsATerminatorInst(at) && !LLVMGetNumSuccessors(at)))
      return false;
    map_add(&r->members, at);
  }
  return true;
}

static bool is_used_only_within(const region *r, LLVMValueRef value) {
  FOR_EACH_USE(use, value) {
    if (!map_get(&r->members, LLVMGetUser(use)) && LLVMGetUser(use) != r->print &&
        LLVMGetUser(use) != LLVMGetBasicBlockTerminator(r->start))
      return false;
  }
  return true;
}

static bool stays_within(const region *r, LLVMValueRef terminator) {
  for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); ++i)
    if (!map_get(&r->members, LLVMGetSuccessor(terminator, i)))
      return false;
  return true;
}

// Whether there is one way in and one way out, and only the print needs what is computed.
static bool is_closed(const region *r) {
  for (LLVMBasicBlockRef block = r->start; block != r->last;) {
    if (!stays_within(r, LLVMGetBasicBlockTerminator(block)))
      return false;
    block = LLVMGetNextBasicBlock(block);
    if (!is_used_only_within(r, LLVMBasicBlockAsValue(block)))
      return false;
    FOR_EACH_IN_BLOCK(instruction, block) {
      if (map_get(&r->members, instruction) && !is_used_only_within(r, instruction))
        return false;
    }
  }
  return true;
}

LLVMValueRef start_of_arguments(LLVMValueRef print) {
  arena pool = {0};
  LLVMBasicBlockRef last = LLVMGetInstructionParent(print);
  region r = {last, last, print, {.pool = &pool}};
  LLVMValueRef earliest = print;
  for (unsigned count = 0; count < MOST_BLOCKS && add_instructions(&r, r.start); ++count) {
    r.start = LLVMGetPreviousBasicBlock(r.start);
    if (!r.start || has_side_effects(LLVMGetBasicBlockTerminator(r.start)))
      break;
    if (is_closed(&r))
      earliest = LLVMGetBasicBlockTerminator(r.start);
  }
  arena_free(&pool);
  return earliest;
}
