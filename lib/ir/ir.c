#include "ir/ir.h"

#include <llvm-c/Target.h>

static LLVMValueRef first_from(LLVMBasicBlockRef block) {
  return block ? LLVMGetFirstInstruction(block) : NULL;
}

LLVMValueRef first_instruction(LLVMValueRef function) {
  return first_from(LLVMGetFirstBasicBlock(function));
}

LLVMValueRef next_instruction(LLVMValueRef instruction) {
  LLVMValueRef next = LLVMGetNextInstruction(instruction);
  return next ? next : first_from(LLVMGetNextBasicBlock(LLVMGetInstructionParent(instruction)));
}

LLVMValueRef function_of(LLVMValueRef instruction) {
  return LLVMGetBasicBlockParent(LLVMGetInstructionParent(instruction));
}

map blocks_after(arena *pool, LLVMValueRef instruction, block_list *blocks) {
  map seen = {.pool = pool};
  LLVMBasicBlockRef block = LLVMGetInstructionParent(instruction);
  for (size_t next = 0;; block = blocks->items[next++]) {
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); ++i)
      if (map_add(&seen, LLVMGetSuccessor(terminator, i)))
        PUSH(pool, *blocks, LLVMGetSuccessor(terminator, i));
    if (next == blocks->count)
      return seen;
  }
}

LLVMBasicBlockRef only_predecessor(LLVMBasicBlockRef block) {
  LLVMUseRef use = LLVMGetFirstUse(LLVMBasicBlockAsValue(block));
  if (!use || LLVMGetNextUse(use) || !LLVMIsAInstruction(LLVMGetUser(use)))
    return NULL;
  return LLVMGetInstructionParent(LLVMGetUser(use));
}

LLVMValueRef incoming_value(LLVMValueRef phi, LLVMBasicBlockRef from) {
  unsigned i = 0;
  while (LLVMGetIncomingBlock(phi, i) != from)
    ++i;
  return LLVMGetIncomingValue(phi, i);
}

span name_of(LLVMValueRef value) {
  span name;
  name.bytes = LLVMGetValueName2(value, &name.length);
  return name;
}

LLVMOpcode opcode_of(LLVMValueRef value) {
  return LLVMIsAConstantExpr(value) ? LLVMGetConstOpcode(value) : LLVMGetInstructionOpcode(value);
}

bool has_type(LLVMValueRef value, LLVMTypeKind kind) {
  return LLVMGetTypeKind(LLVMTypeOf(value)) == kind;
}

bool is_integer_of(LLVMValueRef value, unsigned bits) {
  return has_type(value, LLVMIntegerTypeKind) && LLVMGetIntTypeWidth(LLVMTypeOf(value)) == bits;
}

bool is_known_integer(LLVMValueRef value, uint64_t *number) {
  if (!LLVMIsAConstantInt(value) || !has_type(value, LLVMIntegerTypeKind) ||
      LLVMGetIntTypeWidth(LLVMTypeOf(value)) > 64)
    return false;
  *number = LLVMConstIntGetZExtValue(value);
  return true;
}

bool is_plain_pointer(LLVMTypeRef type) {
  return LLVMGetTypeKind(type) == LLVMPointerTypeKind &&
         LLVMGetPointerAddressSpace(type) != REGION_SPACE &&
         LLVMGetPointerAddressSpace(type) < FIRST_BUFFER_SPACE;
}

bool is_null_pointer(LLVMValueRef value) {
  while (LLVMIsAConstant(value) && opcode_of(value) == LLVMAddrSpaceCast)
    value = LLVMGetOperand(value, 0);
  if (!LLVMIsAConstantPointerNull(value) || !has_type(value, LLVMPointerTypeKind))
    return false;
  unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(value));
  return space == FLAT_SPACE || space == GLOBAL_SPACE || space == CONSTANT_SPACE;
}

bool has_uses(LLVMValueRef value) { return LLVMGetFirstUse(value) != NULL; }

static bool add_gep_offset(LLVMTargetDataRef layout, LLVMValueRef gep, int64_t *offset) {
  LLVMTypeRef type = LLVMGetGEPSourceElementType(gep);
  uint64_t sum = (uint64_t)*offset;
  for (int i = 1; i < LLVMGetNumOperands(gep); ++i) {
    uint64_t index;
    if (!is_known_integer(LLVMGetOperand(gep, i), &index))
      return false;
    if (i > 1 && LLVMGetTypeKind(type) == LLVMStructTypeKind) {
      sum += LLVMOffsetOfElement(layout, type, (unsigned)index);
      type = LLVMStructGetTypeAtIndex(type, (unsigned)index);
      continue;
    }
    if (i > 1)
      type = LLVMGetElementType(type);
    index = (uint64_t)LLVMConstIntGetSExtValue(LLVMGetOperand(gep, i));
    sum += index * LLVMABISizeOfType(layout, type);
  }
  *offset = (int64_t)sum;
  return true;
}

LLVMValueRef strip_offset(LLVMModuleRef module, LLVMValueRef pointer, int64_t *offset) {
  LLVMOpcode opcode = opcode_of(pointer);
  if (opcode == LLVMAddrSpaceCast || opcode == LLVMBitCast ||
      (opcode == LLVMGetElementPtr &&
       add_gep_offset(LLVMGetModuleDataLayout(module), pointer, offset)))
    return LLVMGetOperand(pointer, 0);
  return NULL;
}

bool is_own(LLVMValueRef global) { return span_starts_with(name_of(global), OWN_PREFIX); }

bool is_kernel(LLVMValueRef function) {
  unsigned convention = LLVMGetFunctionCallConv(function);
  return convention == LLVMAMDGPUKERNELCallConv || convention == LLVMSPIRKERNELCallConv;
}

bool is_local(LLVMValueRef global) {
  LLVMLinkage linkage = LLVMGetLinkage(global);
  return linkage == LLVMInternalLinkage || linkage == LLVMPrivateLinkage;
}

bool is_defined_elsewhere(LLVMValueRef global) {
  return LLVMIsDeclaration(global) || LLVMGetLinkage(global) == LLVMAvailableExternallyLinkage;
}

bool is_interposable(LLVMValueRef global) {
  LLVMLinkage linkage = LLVMGetLinkage(global);
  return linkage == LLVMWeakAnyLinkage || linkage == LLVMLinkOnceAnyLinkage ||
         linkage == LLVMCommonLinkage || linkage == LLVMExternalWeakLinkage;
}

bool is_call(LLVMValueRef value) { return LLVMIsACallInst(value) || LLVMIsAInvokeInst(value); }

LLVMValueRef callee_of(LLVMValueRef instruction) {
  return is_call(instruction) ? LLVMIsAFunction(LLVMGetCalledValue(instruction)) : NULL;
}

LLVMValueRef first_call_of(LLVMModuleRef module, const char *name) {
  LLVMValueRef function = LLVMGetNamedFunction(module, name);
  return function && has_uses(function) ? LLVMIsAInstruction(LLVMGetUser(LLVMGetFirstUse(function)))
                                        : NULL;
}

bool calls_prefix(LLVMValueRef instruction, const char *prefix) {
  LLVMValueRef callee = callee_of(instruction);
  return callee && span_starts_with(name_of(callee), prefix);
}

bool is_indirect_call(LLVMValueRef instruction) {
  return is_call(instruction) && !callee_of(instruction) &&
         !LLVMIsAInlineAsm(LLVMGetCalledValue(instruction));
}

bool is_callee_use(LLVMUseRef use) {
  LLVMValueRef user = LLVMGetUser(use);
  return is_call(user) && LLVMGetOperandUse(user, (unsigned)LLVMGetNumOperands(user) - 1) == use;
}

bool is_address_taken(LLVMValueRef function) {
  FOR_EACH_USE(use, function) {
    if (!is_callee_use(use))
      return true;
  }
  return false;
}

bool is_trap(LLVMValueRef instruction) {
  LLVMValueRef callee = callee_of(instruction);
  return callee &&
         (span_is(name_of(callee), "llvm.trap") || span_is(name_of(callee), "llvm.ubsantrap"));
}

unsigned parameter_index(LLVMValueRef parameter) {
  unsigned index = 0;
  while ((parameter = LLVMGetPreviousParam(parameter)))
    ++index;
  return index;
}

span string_in_node(LLVMValueRef node, unsigned index) {
  unsigned length = 0;
  LLVMValueRef field = index < LLVMGetMDNodeNumOperands(node) ? LLVMGetOperand(node, index) : NULL;
  const char *bytes = field ? LLVMGetMDString(field, &length) : "";
  return (span){bytes, length};
}
