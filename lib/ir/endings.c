#include "ir/ir.h"

#include <stdlib.h>
#include <string.h>

// Of calls within calls. Beyond it, the answer is no.
enum { MAX_DEPTH = 8 };
enum { UNKNOWN, NO, YES };

endings new_endings(lowering *l) {
  return (endings){l, {.pool = &l->pool}, {.pool = &l->pool}, {.pool = &l->pool}};
}

static void analyse(endings *known, LLVMValueRef function, unsigned depth);

static bool is_fatal_assembly(LLVMValueRef called) {
  enum { FATAL_TRAP = 2 };
  size_t length;
  const char *code = LLVMIsAInlineAsm(called) ? LLVMGetInlineAsmAsmString(called, &length) : "";
  code += strspn(code, " \t\n");
  return span_starts_with(span_of(code), "s_endpgm") ||
         (span_starts_with(span_of(code), "s_trap") &&
          strtol(code + strlen("s_trap"), NULL, 0) == FATAL_TRAP);
}

static bool kills(endings *known, LLVMValueRef call, unsigned depth) {
  LLVMValueRef callee = callee_of(call);
  if (!callee)
    return is_fatal_assembly(LLVMGetCalledValue(call));
  if (LLVMIsDeclaration(callee))
    return is_trap(call) || has_attribute(callee, "noreturn") ||
           span_is(name_of(callee), "abort") || span_is(name_of(callee), "__assert_fail");
  if (depth < MAX_DEPTH)
    analyse(known, callee, depth + 1);
  return map_get(&known->doomed, callee);
}

// Marks the calls in the block that come before a fatal one, or all of them if its end is doomed.
static bool mark_calls(endings *known, LLVMBasicBlockRef block, bool is_doomed, unsigned depth) {
  for (LLVMValueRef at = LLVMGetLastInstruction(block); at; at = LLVMGetPreviousInstruction(at)) {
    is_doomed |= is_call(at) && kills(known, at, depth);
    if (is_doomed && is_call(at))
      map_add(&known->doomed, at);
  }
  return is_doomed;
}

// The blocks from which one of `blocks` can be reached without crossing one of `barriers`.
static map blocks_before(arena *pool, block_list blocks, const map *barriers) {
  map found = {.pool = pool};
  for (size_t i = 0; i < blocks.count; ++i)
    map_add(&found, blocks.items[i]);
  for (size_t i = 0; i < blocks.count; ++i) {
    FOR_EACH_USE(use, LLVMBasicBlockAsValue(blocks.items[i])) {
      LLVMValueRef branch = LLVMIsAInstruction(LLVMGetUser(use));
      LLVMBasicBlockRef from = branch ? LLVMGetInstructionParent(branch) : NULL;
      if (from && !map_get(barriers, from) && map_add(&found, from))
        PUSH(pool, blocks, from);
    }
  }
  return found;
}

// A block is doomed if it can reach a fatal call, and no block from which none can be reached: a
// return, or a loop without end. A loop on the way to the call is taken to end.
static void analyse(endings *known, LLVMValueRef function, unsigned depth) {
  if (!map_add(&known->analysed, function))
    return;
  arena pool = {0};
  map fatal = {.pool = &pool};
  block_list graves = {0};
  FOR_EACH_BLOCK(block, function) {
    if (mark_calls(known, block, false, depth) && map_add(&fatal, block))
      PUSH(&pool, graves, block);
  }
  map may_die = blocks_before(&pool, graves, &fatal);
  block_list safe = {0};
  FOR_EACH_BLOCK(block, function) {
    if (!map_get(&may_die, block) && !LLVMIsAUnreachableInst(LLVMGetBasicBlockTerminator(block)))
      PUSH(&pool, safe, block);
  }
  map may_live = blocks_before(&pool, safe, &fatal);
  FOR_EACH_BLOCK(block, function) {
    if (!map_get(&may_die, block) || map_get(&may_live, block))
      continue;
    if (!map_get(&fatal, block))
      mark_calls(known, block, true, depth);
    if (block == LLVMGetEntryBasicBlock(function))
      map_add(&known->doomed, function);
  }
  arena_free(&pool);
}

bool leads_to_death(endings *known, LLVMValueRef call) {
  analyse(known, function_of(call), 0);
  return map_get(&known->doomed, call);
}

static bool is_last_resort(endings *known, LLVMValueRef function, unsigned depth) {
  if (map_get(&known->last_resorts, function) != UNKNOWN || depth == MAX_DEPTH)
    return map_get(&known->last_resorts, function) == YES;
  map_put(&known->last_resorts, function, NO);
  if (!has_uses(function) || !(is_local(function) || known->l->options.whole_program))
    return false;
  FOR_EACH_USE(use, function) {
    LLVMValueRef call = LLVMGetUser(use);
    if (!is_callee_use(use) ||
        !(leads_to_death(known, call) || is_last_resort(known, function_of(call), depth + 1)))
      return false;
  }
  map_put(&known->last_resorts, function, YES);
  return true;
}

bool precedes_death(endings *known, LLVMValueRef call) {
  return leads_to_death(known, call) || is_last_resort(known, function_of(call), 0);
}
