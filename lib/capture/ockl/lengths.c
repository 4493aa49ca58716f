// The claim: on every path to the append, a NUL was seen at some address `nul`, with
//
//   0 <= nul - string <= length
//
// It is carried backwards from the append, and each instruction on the way rewrites it, until a
// branch supplies `nul` and only numbers are left. No loop is known by its looks, so this serves
// Clang's loop below, whatever the optimiser has made of it, and one that is written by hand.
//
//           %is_null = icmp eq ptr %s, null              ; a null string ends where it starts
//           br i1 %is_null, label %join, label %scan
//   scan:   %p = phi ptr [ %s, %entry ], [ %next, %scan ]
//           %next = getelementptr i8, ptr %p, i64 1
//           %byte = load i8, ptr %p
//           %is_end = icmp eq i8 %byte, 0                ; nul = %p
//           br i1 %is_end, label %done, label %scan
//   done:   %n = ptrtoint(%p) - ptrtoint(%s) + 1
//   join:   %length = phi i64 [ %n, %done ], [ 0, %entry ]
#include "capture/ockl/ockl.h"

enum { MAX_STEPS = 1024 };
enum { DISTANCE, SLACK, SUM_COUNT };

// Both sums must end as natural numbers. An alloca among their terms stands for what it holds.
typedef struct claim {
  sum sums[SUM_COUNT]; // nul - string, and length - (nul - string).
  bool has_nul;
  LLVMValueRef unread; // The load of the NUL, until the walk has passed it.
} claim;

// A block that the walk has reached the top of, and the one that it came from.
typedef struct path {
  LLVMBasicBlockRef block;
  const claim *claim;
  const struct path *later;
} path;

typedef struct proof {
  lowering *l;
  LLVMValueRef string;
  bool is_fixed;
  uint32_t beyond; // How far the length must reach past a NUL that was read.
  unsigned steps;
  LLVMBasicBlockRef scan;
} proof;

bool is_known_length(lowering *l, LLVMValueRef length, uint64_t *bytes) {
  length = stored_value(l, length);
  sum total = {0};
  add_value(l, &total, length, 1);
  *bytes = total.number;
  return is_known_integer(length, bytes) || is_natural_number(&total);
}

// Restates a sum in terms of what held before the instruction.
static void undo(lowering *l, sum *s, LLVMValueRef instruction) {
  const variable *source = variable_read_by(l, instruction);
  const variable *target =
      LLVMIsAStoreInst(instruction) ? variable_at(l, LLVMGetOperand(instruction, 1)) : NULL;
  uint32_t factor = take_term(s, target ? target->alloca : instruction);
  if (source)
    add_term(s, source->alloca, factor);
  else if (target && fits_a_sum(LLVMGetOperand(instruction, 0)))
    add_value(l, s, LLVMGetOperand(instruction, 0), factor);
  else
    s->is_lost |= factor != 0;
}

static sum undo_phis(lowering *l, const sum *s, LLVMBasicBlockRef block, LLVMBasicBlockRef from) {
  sum before = {.number = s->number, .is_lost = s->is_lost};
  for (size_t i = 0; i < MAX_TERMS; ++i) {
    LLVMValueRef term = s->terms[i];
    if (s->factors[i] && LLVMIsAPHINode(term) && LLVMGetInstructionParent(term) == block)
      add_value(l, &before, incoming_value(term, from), s->factors[i]);
    else
      add_term(&before, term, s->factors[i]);
  }
  return before;
}

// Induction: one more round of a loop only adds to both sums, so it holds if the way in does.
static bool only_grows(const claim *before, const claim *after) {
  for (size_t i = 0; i < SUM_COUNT; ++i) {
    sum growth = before->sums[i];
    growth.number -= after->sums[i].number;
    for (size_t j = 0; j < MAX_TERMS; ++j)
      add_term(&growth, after->sums[i].terms[j], -after->sums[i].factors[j]);
    if (!is_natural_number(&growth))
      return false;
  }
  return before->has_nul == after->has_nul && before->unread == after->unread;
}

// For `icmp eq %value, %constant`, and likewise for `ne` where it failed.
static bool has_seen_equal(LLVMValueRef condition, bool holds) {
  return LLVMIsAICmpInst(condition) &&
         LLVMGetICmpPredicate(condition) == (holds ? LLVMIntEQ : LLVMIntNE);
}

static LLVMValueRef without_casts(LLVMValueRef pointer) {
  return LLVMIsAAddrSpaceCastInst(pointer) ? LLVMGetOperand(pointer, 0) : pointer;
}

// The optimiser tests `%base` for null in place of `getelementptr inbounds %base, ...`. Once the
// walk has left the block that computes the base, a test is of an earlier round's.
static bool finds_null_base(const proof *p, LLVMValueRef condition, const path *walked) {
  LLVMValueRef tested = without_casts(LLVMGetOperand(condition, 0));
  LLVMValueRef base = without_casts(p->string);
  while (base != tested && LLVMIsAGetElementPtrInst(base) && LLVMIsInBounds(base))
    base = without_casts(LLVMGetOperand(base, 0));
  for (; walked; walked = walked->later)
    if (LLVMIsAInstruction(tested) && LLVMGetInstructionParent(tested) == walked->block)
      return false;
  return base == tested && is_null_pointer(LLVMGetOperand(condition, 1));
}

// Where the condition has found a zero byte or a null pointer, that is `nul`.
static bool take_nul(const proof *p, claim *c, LLVMValueRef condition) {
  LLVMValueRef nul = LLVMGetOperand(condition, 0);
  if (LLVMIsALoadInst(nul) && is_integer_of(nul, 8) && LLVMIsNull(LLVMGetOperand(condition, 1))) {
    c->unread = nul;
    c->sums[SLACK].number -= p->beyond;
    nul = LLVMGetOperand(nul, 0);
  } else if (!is_null_pointer(LLVMGetOperand(condition, 1))) {
    return false;
  }
  add_value(p->l, &c->sums[DISTANCE], nul, 1);
  add_value(p->l, &c->sums[SLACK], nul, -1U);
  return c->has_nul = true;
}

static bool holds_at(proof *p, claim c, LLVMValueRef at, const path *later);

static bool holds_on_edge(proof *p, const path *to, LLVMValueRef branch) {
  claim c = *to->claim;
  LLVMBasicBlockRef from = LLVMGetInstructionParent(branch);
  for (size_t i = 0; i < SUM_COUNT; ++i)
    c.sums[i] = undo_phis(p->l, &c.sums[i], to->block, from);
  LLVMValueRef condition = branch_condition(branch);
  if (!condition || LLVMGetSuccessor(branch, 0) == LLVMGetSuccessor(branch, 1))
    return holds_at(p, c, branch, to);

  bool is_true = LLVMGetSuccessor(branch, 0) == to->block;
  bool always;
  if (is_known_condition(p->l, condition, &always) && always != is_true)
    return true; // No path comes this way.
  if (c.has_nul || !has_seen_equal(condition, is_true))
    return holds_at(p, c, branch, to);
  claim seen = c;
  if (!finds_null_base(p, condition, to) &&
      !(take_nul(p, &seen, condition) && holds_at(p, seen, branch, to)))
    return holds_at(p, c, branch, to); // It may have been another string's.
  if (!p->scan || LLVMGetSuccessor(branch, is_true) == from)
    p->scan = from;
  return true;
}

static bool holds_on_entry(proof *p, const path *here) {
  for (const path *round = here->later; round; round = round->later)
    if (round->block == here->block)
      return only_grows(here->claim, round->claim);
  LLVMValueRef block = LLVMBasicBlockAsValue(here->block);
  FOR_EACH_USE(use, block) {
    if (!LLVMIsAInstruction(LLVMGetUser(use)) || !holds_on_edge(p, here, LLVMGetUser(use)))
      return false;
  }
  return has_uses(block);
}

// Whether the claim is proven to hold just after `at`.
static bool holds_at(proof *p, claim c, LLVMValueRef at, const path *later) {
  LLVMBasicBlockRef block = LLVMGetInstructionParent(at);
  for (;; at = LLVMGetPreviousInstruction(at)) {
    bool is_read = c.has_nul && !c.unread;
    if (is_read && is_natural_number(&c.sums[DISTANCE]) && is_natural_number(&c.sums[SLACK]))
      return true;
    if (++p->steps > MAX_STEPS || c.sums[DISTANCE].is_lost || c.sums[SLACK].is_lost)
      return false;
    if (!at || LLVMIsAPHINode(at))
      return holds_on_entry(p, &(path){block, &c, later});
    if (!is_read && !p->is_fixed && may_change_strings(p->l, at))
      return false;
    c.unread = c.unread == at ? NULL : c.unread;
    for (size_t i = 0; i < SUM_COUNT; ++i)
      undo(p->l, &c.sums[i], at);
  }
}

LLVMBasicBlockRef prove_whole(lowering *l, LLVMValueRef append, bool is_fixed, bool with_nul) {
  claim c = {0};
  add_value(l, &c.sums[DISTANCE], LLVMGetOperand(append, APPEND_STRING), -1U);
  add_value(l, &c.sums[SLACK], LLVMGetOperand(append, APPEND_STRING), 1);
  add_value(l, &c.sums[SLACK], LLVMGetOperand(append, APPEND_LENGTH), 1);
  proof p = {l, LLVMGetOperand(append, APPEND_STRING), is_fixed, with_nul, 0, NULL};
  return holds_at(&p, c, append, NULL) ? p.scan : NULL;
}
