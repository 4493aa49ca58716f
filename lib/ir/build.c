#include "ir/ir.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

LLVMValueRef int32(lowering *l, int64_t value) {
  return LLVMConstInt(l->i32, (uint32_t)value, false);
}

LLVMValueRef int64(lowering *l, uint64_t value) { return LLVMConstInt(l->i64, value, false); }

LLVMValueRef constant_string_global(lowering *l, const char *name, span s) {
  LLVMValueRef value = LLVMConstStringInContext2(l->context, s.bytes, s.length, false);
  LLVMValueRef global =
      LLVMAddGlobalInAddressSpace(l->module, LLVMTypeOf(value), name, CONSTANT_SPACE);
  LLVMSetInitializer(global, value);
  LLVMSetGlobalConstant(global, true);
  LLVMSetLinkage(global, LLVMPrivateLinkage);
  LLVMSetUnnamedAddress(global, LLVMGlobalUnnamedAddr);
  LLVMSetAlignment(global, 1);
  return global;
}

LLVMValueRef current_function(lowering *l) {
  return LLVMGetBasicBlockParent(LLVMGetInsertBlock(l->builder));
}

LLVMValueRef build_call(lowering *l, LLVMValueRef function, LLVMValueRef *arguments, size_t count) {
  return LLVMBuildCall2(l->builder, LLVMGlobalGetValueType(function), function, arguments,
                        (unsigned)count, "");
}

LLVMValueRef declare_intrinsic(lowering *l, const char *name, LLVMTypeRef overload) {
  unsigned id = LLVMLookupIntrinsicID(name, strlen(name));
  return LLVMGetIntrinsicDeclaration(l->module, id, &overload, LLVMIntrinsicIsOverloaded(id) != 0);
}

LLVMValueRef build_intrinsic(lowering *l, const char *name, LLVMTypeRef overload,
                             LLVMValueRef argument) {
  return build_call(l, declare_intrinsic(l, name, overload), &argument, argument != NULL);
}

LLVMValueRef build_flat(lowering *l, LLVMValueRef pointer) {
  return LLVMBuildPointerCast(l->builder, pointer, l->flat_pointer, "");
}

LLVMValueRef build_resize(lowering *l, LLVMValueRef integer, LLVMTypeRef type, bool is_signed) {
  return LLVMBuildIntCast2(l->builder, integer, type, is_signed && !is_integer_of(integer, 1), "");
}

LLVMValueRef build_result(lowering *l, LLVMValueRef result, LLVMTypeRef type) {
  if (LLVMTypeOf(result) == type)
    return result;
  LLVMTypeKind kind = LLVMGetTypeKind(type);
  if (has_type(result, LLVMPointerTypeKind))
    return kind == LLVMPointerTypeKind ? LLVMBuildPointerCast(l->builder, result, type, "")
                                       : LLVMConstNull(type);
  if (kind == LLVMIntegerTypeKind)
    return build_resize(l, result, type, true);
  if (kind == LLVMFloatTypeKind || kind == LLVMDoubleTypeKind)
    return LLVMBuildSIToFP(l->builder, result, type, "");
  return LLVMConstNull(type);
}

LLVMValueRef build_alloca(lowering *l, LLVMTypeRef type) {
  LLVMBasicBlockRef entry = LLVMGetEntryBasicBlock(current_function(l));
  LLVMBuilderRef builder = LLVMCreateBuilderInContext(l->context);
  LLVMPositionBuilder(builder, entry, LLVMGetFirstInstruction(entry));
  LLVMSetCurrentDebugLocation2(builder, NULL);
  LLVMValueRef variable = LLVMBuildAlloca(builder, type, "");
  LLVMDisposeBuilder(builder);
  return variable;
}

// The builder would take the instruction's name away, and give it its own debug location.
static void move_to(LLVMBuilderRef mover, LLVMValueRef instruction) {
  arena pool = {0};
  const char *name = span_copy(&pool, name_of(instruction));
  LLVMInstructionRemoveFromParent(instruction);
  LLVMSetCurrentDebugLocation2(mover, NULL);
  LLVMInsertIntoBuilderWithName(mover, instruction, name);
  arena_free(&pool);
}

LLVMValueRef first_after_allocas(LLVMValueRef function) {
  LLVMValueRef at = first_instruction(function);
  while (LLVMIsAAllocaInst(at))
    at = LLVMGetNextInstruction(at);
  return at;
}

static void hoist_allocas_of(lowering *l, LLVMValueRef function) {
  LLVMValueRef top = first_after_allocas(function);
  LLVMPositionBuilderBefore(l->builder, top);
  for (LLVMValueRef at = top, next; at; at = next) {
    next = LLVMGetNextInstruction(at);
    if (LLVMIsAAllocaInst(at) && LLVMIsAConstantInt(LLVMGetOperand(at, 0)))
      move_to(l->builder, at);
  }
}

void hoist_allocas(lowering *l) {
  callers changed = find_callers_of_all(l, is_own);
  for (size_t i = 0; i < changed.functions.count; ++i)
    if (!LLVMIsDeclaration(changed.functions.items[i]))
      hoist_allocas_of(l, changed.functions.items[i]);
}

// Moving the head, not the tail, keeps the work linear where one block holds many prints.
LLVMBasicBlockRef split_before(lowering *l, LLVMValueRef instruction) {
  LLVMBasicBlockRef tail = LLVMGetInstructionParent(instruction);
  LLVMBasicBlockRef head = LLVMInsertBasicBlockInContext(l->context, tail, "");
  LLVMBuilderRef mover = LLVMCreateBuilderInContext(l->context);

  // Replacing a block also rewrites the phis of its successors, unless it seems to have none.
  LLVMPositionBuilderAtEnd(mover, tail);
  LLVMValueRef false_end = LLVMBuildUnreachable(mover);
  LLVMReplaceAllUsesWith(LLVMBasicBlockAsValue(tail), LLVMBasicBlockAsValue(head));
  LLVMInstructionEraseFromParent(false_end);

  LLVMPositionBuilderAtEnd(mover, head);
  while (LLVMGetFirstInstruction(tail) != instruction)
    move_to(mover, LLVMGetFirstInstruction(tail));
  LLVMDisposeBuilder(mover);
  return head;
}

void export_to_host(LLVMValueRef variable) {
  LLVMSetGlobalConstant(variable, false);
  LLVMSetExternallyInitialized(variable, true);
  LLVMSetLinkage(variable, LLVMWeakAnyLinkage);
  LLVMSetVisibility(variable, LLVMProtectedVisibility);
}

void keep_although_unused(lowering *l, LLVMValueRef global) {
  static const char LIST_NAME[] = "llvm.compiler.used";
  LLVMValueRef before = LLVMGetNamedGlobal(l->module, LIST_NAME);
  LLVMValueRef items = before ? LLVMGetInitializer(before) : NULL;
  LLVMTypeRef type = items ? LLVMGetElementType(LLVMTypeOf(items)) : l->flat_pointer;
  value_list all = {0};
  for (int i = 0; items && i < LLVMGetNumOperands(items); ++i)
    PUSH(&l->pool, all, LLVMGetOperand(items, i));
  PUSH(&l->pool, all, LLVMConstPointerCast(global, type));
  if (before)
    LLVMDeleteGlobal(before);
  items = LLVMConstArray2(type, all.items, all.count);
  LLVMValueRef list =
      LLVMAddGlobalInAddressSpace(l->module, LLVMTypeOf(items), LIST_NAME, GLOBAL_SPACE);
  LLVMSetInitializer(list, items);
  LLVMSetLinkage(list, LLVMAppendingLinkage);
  LLVMSetSection(list, "llvm.metadata");
}
