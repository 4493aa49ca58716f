// A call changes v0 to v5. LLVM therefore keeps every value that lives across a print above them,
// for all of its life, and moves values around a call only when no register is left. So the pass
// moves a few itself, on the print's side of the branch:
//
//   check:  %x = fmul ...
//           br %failed, %print, %join
//   print:  %aside = a copy of %x
//           call @hcprintf.printf_begin(...) ...
//           %back = a copy of %aside
//   join:   phi [%x, %check], [%back, %print]
#include "link/vacating.h"

#include "ir/attributes.h"
#include "ir/ir.h"
#include "ir/varying.h"
#include "link/pins.h"
#include "link/runtime.h"

enum {
  CALL_VGPRS = 6,
  MANY_VALUES = 18 // With fewer, a call's VGPRs are unlikely to cost a wave, and moves cost code.
};

// Nothing else leads to the print or to the join.
typedef struct detour {
  LLVMBasicBlockRef check, print, join;
  LLVMValueRef first_call;
} detour;

static LLVMValueRef first_shared_call(LLVMBasicBlockRef block) {
  FOR_EACH_IN_BLOCK(instruction, block) {
    LLVMValueRef callee = callee_of(instruction);
    if (callee && is_printing_runtime(callee) && has_attribute(callee, "noinline"))
      return instruction;
  }
  return NULL;
}

static bool has_two_ways_in(LLVMBasicBlockRef block) {
  LLVMUseRef second = LLVMGetNextUse(LLVMGetFirstUse(LLVMBasicBlockAsValue(block)));
  return second && !LLVMGetNextUse(second);
}

static bool find_detour(LLVMBasicBlockRef print, detour *found) {
  LLVMBasicBlockRef check = only_predecessor(print);
  LLVMValueRef back = LLVMGetBasicBlockTerminator(print);
  if (!check || !is_branch(back) || branch_condition(back))
    return false;
  *found = (detour){check, print, LLVMGetSuccessor(back, 0), first_shared_call(print)};
  LLVMValueRef fork = LLVMGetBasicBlockTerminator(check);
  return found->first_call && branch_condition(fork) && has_two_ways_in(found->join) &&
         (LLVMGetSuccessor(fork, 0) == found->join || LLVMGetSuccessor(fork, 1) == found->join);
}

static bool is_beyond(const detour *d, LLVMValueRef user) {
  LLVMBasicBlockRef block = LLVMGetInstructionParent(user);
  return block != d->print && block != d->check;
}

// Whether it is needed after the print, and not by the print. One that a phi takes, as on the way
// round a loop, would hold that phi's register as well.
static bool passes_by(const detour *d, LLVMValueRef value) {
  bool is_needed_after = false;
  FOR_EACH_USE(use, value) {
    LLVMValueRef user = LLVMGetUser(use);
    if (LLVMIsAPHINode(user) || LLVMGetInstructionParent(user) == d->print)
      return false;
    is_needed_after |= is_beyond(d, user);
  }
  return is_needed_after;
}

// A phi would hide what LLVM knows of an integer, such as its part in an address. A value that the
// lanes share would leave its scalar register.
static bool can_move(LLVMValueRef value, const map *varying) {
  return has_type(value, LLVMFloatTypeKind) && is_arithmetic(value) && map_get(varying, value);
}

static void replace_uses_beyond(const detour *d, LLVMValueRef value, LLVMValueRef by) {
  for (LLVMUseRef use = LLVMGetFirstUse(value), next; use; use = next) {
    next = LLVMGetNextUse(use);
    LLVMValueRef user = LLVMGetUser(use);
    if (!is_beyond(d, user))
      continue;
    unsigned index = 0;
    while (LLVMGetOperandUse(user, index) != use)
      ++index;
    LLVMSetOperand(user, index, by);
  }
}

static void move_aside(lowering *l, const detour *d, LLVMValueRef value) {
  LLVMPositionBuilderBefore(l->builder, d->first_call);
  LLVMValueRef aside = build_moved(l, value);
  LLVMPositionBuilderBefore(l->builder, LLVMGetBasicBlockTerminator(d->print));
  LLVMValueRef values[] = {value, build_moved(l, aside)};
  LLVMBasicBlockRef sources[] = {d->check, d->print};
  LLVMPositionBuilderBeforeInstrAndDbgRecords(l->builder, LLVMGetFirstInstruction(d->join));
  LLVMValueRef merged = LLVMBuildPhi(l->builder, LLVMTypeOf(value), "");
  replace_uses_beyond(d, value, merged);
  LLVMAddIncoming(merged, values, sources, 2);
}

// The set of values that the block's branch depends on. LLVM may compute any other one after the
// print, and fuse it with its user there. To hold it back would change how the kernel rounds.
static map inputs_of_branch(arena *pool, LLVMBasicBlockRef block) {
  map inputs = {.pool = pool};
  LLVMValueRef each = LLVMGetBasicBlockTerminator(block);
  map_add(&inputs, each);
  for (; each; each = LLVMGetPreviousInstruction(each))
    if (map_get(&inputs, each) && !LLVMIsAPHINode(each))
      for (int i = 0; i < LLVMGetNumOperands(each); ++i)
        map_add(&inputs, LLVMGetOperand(each, (unsigned)i));
  return inputs;
}

static void vacate(lowering *l, const detour *d, const map *varying) {
  map tested = inputs_of_branch(&l->pool, d->check);
  value_list movable = {0};
  FOR_EACH_IN_BLOCK(value, d->check) {
    if (map_get(&tested, value) && can_move(value, varying) && passes_by(d, value))
      PUSH(&l->pool, movable, value);
  }
  if (movable.count < MANY_VALUES)
    return;
  for (size_t i = 0; i < CALL_VGPRS; ++i)
    move_aside(l, d, movable.items[i]);
}

static void vacate_in(lowering *l, LLVMValueRef kernel) {
  map varying = {0};
  FOR_EACH_BLOCK(block, kernel) {
    detour d;
    if (!find_detour(block, &d))
      continue;
    if (!varying.pool)
      varying = find_varying(&l->pool, kernel);
    vacate(l, &d, &varying);
  }
}

void vacate_call_registers(lowering *l) {
  FOR_EACH_FUNCTION(function, l->module) {
    if (is_kernel(function))
      vacate_in(l, function);
  }
}
