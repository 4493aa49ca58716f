#include "ir/ir.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

// Of calls within calls. Beyond it, the answer is no.
enum { MAX_DEPTH = 8 };
enum { UNKNOWN, NO, YES };

endings new_endings(lowering *l, death counted) {
  return (endings){l, counted, {.pool = &l->pool}, {.pool = &l->pool}, {.pool = &l->pool}};
}

static void analyse(endings *known, LLVMValueRef function, unsigned depth);

// Whether inline assembly comes to the instruction before any branch. Assemblers ignore case.
static const char *find_in_assembly(LLVMValueRef call, const char *wanted) {
  size_t length;
  LLVMValueRef called = LLVMGetCalledValue(call);
  const char *code = LLVMIsAInlineAsm(called) ? LLVMGetInlineAsmAsmString(called, &length) : "";
  for (; *(code += strspn(code, " \t\r\n")); code += strcspn(code, "\n")) {
    if (strncasecmp(code, wanted, strlen(wanted)) == 0)
      return code + strlen(wanted);
    if (strncasecmp(code, "s_cbranch", strlen("s_cbranch")) == 0 ||
        strncasecmp(code, "s_branch", strlen("s_branch")) == 0)
      break;
  }
  return NULL;
}

// Other numbers are the debugger's, after which the wave goes on.
static bool is_fatal_number(LLVMValueRef call, const char *written) {
  enum { FATAL_TRAP = 2 };
  uint64_t number = strtoul(written, NULL, 0);
  if (written[strspn(written, " \t")] == '$' && LLVMGetNumArgOperands(call) == 1)
    is_known_integer(LLVMGetOperand(call, 0), &number);
  return number == FATAL_TRAP;
}

bool is_any_trap(LLVMValueRef call) {
  LLVMValueRef callee = callee_of(call);
  if (callee)
    return is_trap(call) || (LLVMIsDeclaration(callee) && span_is(name_of(callee), "abort"));
  const char *number = find_in_assembly(call, "s_trap");
  return number && is_fatal_number(call, number);
}

static bool ends_thread(endings *known, LLVMValueRef call, unsigned depth) {
  LLVMValueRef callee = callee_of(call);
  if (callee && !LLVMIsDeclaration(callee)) {
    if (depth < MAX_DEPTH)
      analyse(known, callee, depth + 1);
    return map_get(&known->must_die, callee);
  }
  if (is_any_trap(call) || (callee && span_is(name_of(callee), "__assert_fail")))
    return true;
  return known->counted == ANY_DEATH &&
         (callee ? has_attribute(callee, "noreturn") : find_in_assembly(call, "s_endpgm") != NULL);
}

// Marks the calls in the block that come before a fatal one, or all of them if death must follow it.
static bool mark_calls(endings *known, LLVMBasicBlockRef block, bool must_die, unsigned depth) {
  for (LLVMValueRef at = LLVMGetLastInstruction(block); at; at = LLVMGetPreviousInstruction(at)) {
    must_die |= is_call(at) && ends_thread(known, at, depth);
    if (must_die && is_call(at))
      map_add(&known->must_die, at);
  }
  return must_die;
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

// Death must follow a block that can reach a fatal call, and no block from which none can be reached: a
// return, or a loop without end. A loop on the way to the call is taken to end.
static void analyse(endings *known, LLVMValueRef function, unsigned depth) {
  if (!map_add(&known->analysed, function))
    return;
  arena pool = {0};
  map fatal = {.pool = &pool};
  block_list fatal_blocks = {0};
  FOR_EACH_BLOCK(block, function) {
    if (mark_calls(known, block, false, depth) && map_add(&fatal, block))
      PUSH(&pool, fatal_blocks, block);
  }
  map may_die = blocks_before(&pool, fatal_blocks, &fatal);
  block_list safe = {0};
  FOR_EACH_BLOCK(block, function) {
    bool is_dead_end = LLVMIsAUnreachableInst(LLVMGetBasicBlockTerminator(block)) != NULL;
    if (!map_get(&may_die, block) && !(is_dead_end && known->counted == ANY_DEATH))
      PUSH(&pool, safe, block);
  }
  map may_live = blocks_before(&pool, safe, &fatal);
  FOR_EACH_BLOCK(block, function) {
    if (!map_get(&may_die, block) || map_get(&may_live, block))
      continue;
    if (!map_get(&fatal, block))
      mark_calls(known, block, true, depth);
    if (block == LLVMGetEntryBasicBlock(function))
      map_add(&known->must_die, function);
  }
  arena_free(&pool);
}

bool always_dies(endings *known, LLVMValueRef function) {
  analyse(known, function, 0);
  return map_get(&known->must_die, function);
}

static bool leads_to_death(endings *known, LLVMValueRef call) {
  analyse(known, function_of(call), 0);
  return map_get(&known->must_die, call);
}

static bool runs_only_before_death(endings *known, LLVMValueRef function, unsigned depth) {
  if (map_get(&known->only_before_death, function) != UNKNOWN || depth == MAX_DEPTH)
    return map_get(&known->only_before_death, function) == YES;
  map_put(&known->only_before_death, function, NO);
  if (!has_uses(function) || !has_only_known_callers(known->l, function))
    return false;
  FOR_EACH_USE(use, function) {
    LLVMValueRef call = LLVMGetUser(use);
    if (!(leads_to_death(known, call) ||
          runs_only_before_death(known, function_of(call), depth + 1)))
      return false;
  }
  map_put(&known->only_before_death, function, YES);
  return true;
}

bool precedes_death(endings *known, LLVMValueRef call) {
  return leads_to_death(known, call) || runs_only_before_death(known, function_of(call), 0);
}
