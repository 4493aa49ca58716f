#include "capture/ockl/ockl.h"

// Keeps the work linear in a module of sequences that never end.
enum { MAX_GAP_INSTRUCTIONS = 4096 };

// The code from one call to the next.
typedef struct gap {
  sequence_walk *walk;
  LLVMBasicBlockRef start;
  LLVMValueRef next;
  map crossed; // The blocks that were followed to their end.
  map queued;
  block_list blocks;
  unsigned length;
} gap;

static bool is_handle(const gap *g, const void *value) { return map_get(&g->walk->handles, value); }

static bool is_next_append(const gap *g, LLVMValueRef instruction) {
  const symbol *s = symbol_called(g->walk->found, instruction);
  return s && LLVMIsACallInst(instruction) &&
         (s->role == ROLE_APPEND_ARGS || s->role == ROLE_APPEND_STRING) &&
         is_handle(g, LLVMGetOperand(instruction, APPEND_HANDLE));
}

// A variable holds the handle only if it is stored there on every path.
static bool pass_store(gap *g, LLVMValueRef store, const variable *target) {
  if (!is_handle(g, LLVMGetOperand(store, 0)))
    return !is_handle(g, target);
  map_add(&g->walk->handles, target);
  return LLVMGetInstructionParent(store) == g->start;
}

static bool pass_instruction(gap *g, LLVMValueRef instruction) {
  lowering *l = g->walk->l;
  const variable *target =
      LLVMIsAStoreInst(instruction) ? variable_at(l, LLVMGetOperand(instruction, 1)) : NULL;
  if (target)
    return pass_store(g, instruction, target);
  const variable *source = variable_read_by(l, instruction);
  if (source && is_handle(g, source))
    map_add(&g->walk->handles, instruction);
  for (int i = 0; i < LLVMGetNumOperands(instruction); ++i)
    if (is_handle(g, LLVMGetOperand(instruction, i)))
      return false;
  return !g->walk->strings_pending || !may_change_strings(l, instruction);
}

static bool queue_successors(gap *g, LLVMBasicBlockRef block) {
  LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
  map_add(&g->crossed, block);
  for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); ++i) {
    LLVMBasicBlockRef successor = LLVMGetSuccessor(terminator, i);
    if (successor == g->start)
      return false;
    if (map_add(&g->queued, successor))
      PUSH(g->walk->pool, g->blocks, successor);
  }
  return LLVMGetNumSuccessors(terminator) > 0;
}

static bool follow(gap *g, LLVMValueRef at) {
  LLVMBasicBlockRef block = LLVMGetInstructionParent(at);
  for (; at; at = LLVMGetNextInstruction(at)) {
    if (is_next_append(g, at)) {
      bool is_first = !g->next;
      g->next = at;
      return is_first;
    }
    if (calls_prefix(at, "llvm.ubsantrap")) // It loses the message, whether that is packed or not.
      return true;
    if (++g->length > MAX_GAP_INSTRUCTIONS || !pass_instruction(g, at))
      return false;
  }
  return queue_successors(g, block);
}

static bool is_entered_only_from_gap(const gap *g, LLVMBasicBlockRef block) {
  FOR_EACH_USE(use, LLVMBasicBlockAsValue(block)) {
    LLVMValueRef user = LLVMGetUser(use);
    if (!LLVMIsAInstruction(user) || !map_get(&g->crossed, LLVMGetInstructionParent(user)))
      return false;
  }
  return true;
}

LLVMValueRef next_append(sequence_walk *walk, LLVMValueRef call) {
  gap g = {.walk = walk,
           .start = LLVMGetInstructionParent(call),
           .crossed = {.pool = walk->pool},
           .queued = {.pool = walk->pool}};
  map_add(&walk->handles, call);
  if (!follow(&g, LLVMGetNextInstruction(call)))
    return NULL;
  for (size_t i = 0; i < g.blocks.count; ++i)
    if (!follow(&g, LLVMGetFirstInstruction(g.blocks.items[i])))
      return NULL;
  for (size_t i = 0; i < g.blocks.count; ++i)
    if (!is_entered_only_from_gap(&g, g.blocks.items[i]))
      return NULL;
  return g.next;
}
