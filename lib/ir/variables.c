#include "ir/ir.h"

enum { NOT_A_VARIABLE = 1, MAX_LOOK_BACK = 256, MAX_HOPS = 32 };

static bool gather_accesses(lowering *l, LLVMValueRef pointer, variable *found) {
  FOR_EACH_USE(use, pointer) {
    LLVMValueRef user = LLVMGetUser(use);
    if (LLVMIsALoadInst(user) && !LLVMGetVolatile(user)) {
      PUSH(&l->pool, found->loads, user);
    } else if (LLVMIsAStoreInst(user) && LLVMGetOperand(user, 0) != pointer) {
      PUSH(&l->pool, found->stores, user);
    } else if (LLVMIsAAddrSpaceCastInst(user) && LLVMIsAAllocaInst(pointer)) {
      if (!gather_accesses(l, user, found))
        return false;
    } else if (!calls_prefix(user, "llvm.lifetime.")) {
      return false;
    }
  }
  return true;
}

const variable *variable_at(lowering *l, LLVMValueRef pointer) {
  if (LLVMIsAAddrSpaceCastInst(pointer))
    pointer = LLVMGetOperand(pointer, 0);
  if (!LLVMIsAAllocaInst(pointer))
    return NULL;
  uintptr_t known = map_get(&l->variables, pointer);
  if (!known) {
    variable *found = NEW_ARRAY(&l->pool, variable, 1);
    found->alloca = pointer;
    known = gather_accesses(l, pointer, found) ? (uintptr_t)found : NOT_A_VARIABLE;
    map_put(&l->variables, pointer, known);
  }
  return known == NOT_A_VARIABLE ? NULL : (const variable *)known;
}

const variable *variable_read_by(lowering *l, LLVMValueRef value) {
  return LLVMIsALoadInst(value) ? variable_at(l, LLVMGetOperand(value, 0)) : NULL;
}

static LLVMValueRef previous_on_every_path(LLVMValueRef instruction) {
  LLVMValueRef previous = LLVMGetPreviousInstruction(instruction);
  if (previous)
    return previous;
  LLVMBasicBlockRef block = only_predecessor(LLVMGetInstructionParent(instruction));
  return block ? LLVMGetLastInstruction(block) : NULL;
}

static LLVMValueRef nearest_store(lowering *l, LLVMValueRef load, const variable *read) {
  LLVMValueRef at = load;
  for (unsigned steps = 0; at && steps < MAX_LOOK_BACK; ++steps, at = previous_on_every_path(at))
    if (LLVMIsAStoreInst(at) && variable_at(l, LLVMGetOperand(at, 1)) == read)
      return at;
  return NULL;
}

static LLVMValueRef store_read_by(lowering *l, LLVMValueRef value) {
  const variable *read = variable_read_by(l, value);
  if (!read)
    return NULL;
  LLVMValueRef store =
      read->stores.count == 1 ? read->stores.items[0] : nearest_store(l, value, read);
  return store && LLVMTypeOf(LLVMGetOperand(store, 0)) == LLVMTypeOf(value) ? store : NULL;
}

LLVMValueRef stored_value(lowering *l, LLVMValueRef value) {
  LLVMValueRef store;
  for (unsigned hops = 0; hops < MAX_HOPS && (store = store_read_by(l, value)); ++hops)
    value = LLVMGetOperand(store, 0);
  return value;
}

void forget_variables(lowering *l) { l->variables = (map){.pool = &l->pool}; }
