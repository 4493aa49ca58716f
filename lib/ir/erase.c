#include "ir/ir.h"

// Lets go of the operands one at a time, so that each becomes unused exactly once.
static void release_operands(arena *pool, LLVMValueRef instruction, value_list *unused) {
  for (int i = 0; i < LLVMGetNumOperands(instruction); ++i) {
    LLVMValueRef operand = LLVMGetOperand(instruction, i);
    if (!is_pure(operand))
      continue;
    LLVMSetOperand(instruction, i, LLVMGetPoison(LLVMTypeOf(operand)));
    if (!has_uses(operand))
      PUSH(pool, *unused, operand);
  }
}

void erase_with_operands(LLVMValueRef instruction) {
  arena pool = {0};
  value_list unused = {0};
  for (;; instruction = unused.items[--unused.count]) {
    release_operands(&pool, instruction, &unused);
    LLVMInstructionEraseFromParent(instruction);
    if (!unused.count)
      break;
  }
  arena_free(&pool);
}

// The C API cannot take an edge out of a phi, so both edges stay.
static void keep_edges(lowering *l, LLVMValueRef invoke) {
  LLVMValueRef nothing = declare_intrinsic(l, "llvm.donothing", NULL);
  LLVMPositionBuilderBefore(l->builder, invoke);
  LLVMBuildInvoke2(l->builder, LLVMGlobalGetValueType(nothing), nothing, NULL, 0,
                   LLVMGetNormalDest(invoke), LLVMGetUnwindDest(invoke), "");
}

// Clang narrows printf's result whether or not the source reads it.
static void erase_unused_cast(LLVMValueRef call) {
  LLVMValueRef user = has_uses(call) ? LLVMGetUser(LLVMGetFirstUse(call)) : NULL;
  if (user && LLVMIsACastInst(user) && !has_uses(user))
    LLVMInstructionEraseFromParent(user);
}

void replace_call(lowering *l, LLVMValueRef call, LLVMValueRef result) {
  erase_unused_cast(call);
  if (has_uses(call)) {
    LLVMPositionBuilderBefore(l->builder, call);
    LLVMReplaceAllUsesWith(call, build_result(l, result, LLVMTypeOf(call)));
  }
  if (LLVMIsAInvokeInst(call))
    keep_edges(l, call);
  erase_with_operands(call);
}

static bool is_discardable(LLVMValueRef function) {
  return !has_uses(function) && (is_defined_elsewhere(function) || is_local(function) ||
                                 LLVMGetLinkage(function) == LLVMLinkOnceODRLinkage);
}

void delete_if_unused(lowering *l, const char *name) {
  name_list names = {0}; // Not handles, which a deletion could leave dangling.
  PUSH(&l->pool, names, name);
  while (names.count) {
    LLVMValueRef function = LLVMGetNamedFunction(l->module, names.items[--names.count]);
    if (!function || !is_discardable(function))
      continue;
    FOR_EACH_INSTRUCTION(instruction, function) {
      if (callee_of(instruction))
        PUSH(&l->pool, names, span_copy(&l->pool, name_of(callee_of(instruction))));
    }
    LLVMDeleteFunction(function);
  }
}

void delete_unused_locals(lowering *l) {
  name_list names = {0};
  FOR_EACH_FUNCTION(function, l->module) {
    if (is_local(function) && !is_kernel(function) && !has_uses(function))
      PUSH(&l->pool, names, span_copy(&l->pool, name_of(function)));
  }
  for (size_t i = 0; i < names.count; ++i)
    delete_if_unused(l, names.items[i]);
}
