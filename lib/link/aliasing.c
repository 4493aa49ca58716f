#include "link/link.h"

#include <string.h>

static LLVMMetadataRef name_node(lowering *l, const char *name) {
  return LLVMMDStringInContext2(l->context, name, strlen(name));
}

// A scope with a name, unlike an anonymous one, stays the same when its function is inlined or
// linked into another module.
static LLVMMetadataRef slot_scope(lowering *l) {
  LLVMMetadataRef domain = name_node(l, OWN_PREFIX "packets");
  LLVMMetadataRef scope[] = {name_node(l, OWN_PREFIX "slot"),
                             LLVMMDNodeInContext2(l->context, &domain, 1)};
  return LLVMMDNodeInContext2(l->context, scope, 2);
}

static unsigned kind_of(lowering *l, const char *name) {
  return LLVMGetMDKindIDInContext(l->context, name, (unsigned)strlen(name));
}

static void add_scope(lowering *l, LLVMValueRef instruction, unsigned kind, LLVMMetadataRef scope) {
  LLVMValueRef list = LLVMGetMetadata(instruction, kind);
  unsigned count = list ? LLVMGetMDNodeNumOperands(list) : 0;
  LLVMMetadataRef *scopes = NEW_ARRAY(&l->pool, LLVMMetadataRef, count + 1);
  for (unsigned i = 0; i < count; ++i) {
    scopes[i] = LLVMValueAsMetadata(LLVMGetOperand(list, i));
    if (scopes[i] == scope)
      return;
  }
  scopes[count] = scope;
  LLVMMetadataRef longer = LLVMMDNodeInContext2(l->context, scopes, count + 1);
  LLVMSetMetadata(instruction, kind, LLVMMetadataAsValue(l->context, longer));
}

static void mark_unsanitized(lowering *l, LLVMValueRef instruction) {
  LLVMSetMetadata(instruction, kind_of(l, "nosanitize"), LLVMMDNodeInContext(l->context, NULL, 0));
}

void exempt_from_sanitizer(lowering *l, LLVMValueRef part) {
  bool is_at_risk = false;
  FOR_EACH_USE(use, part) {
    is_at_risk |= has_attribute(function_of(LLVMGetUser(use)), "sanitize_address");
  }
  for (LLVMValueRef at = first_instruction(part); is_at_risk && at; at = next_instruction(at))
    mark_unsanitized(l, at);
}

void mark_as_slot_store(lowering *l, LLVMValueRef store) {
  if (has_attribute(function_of(store), "sanitize_address")) {
    mark_unsanitized(l, store);
    // The optimiser would drop the cast itself, and the mark with it.
    while (LLVMIsABitCastInst(LLVMGetOperand(store, 0)))
      LLVMSetOperand(store, 0, LLVMGetOperand(LLVMGetOperand(store, 0), 0));
  }
  add_scope(l, store, kind_of(l, "alias.scope"), slot_scope(l));
}

// LLVM turns a small copy into a load.
static bool may_load_globally(LLVMValueRef instruction) {
  if (!LLVMIsALoadInst(instruction))
    return LLVMIsAMemCpyInst(instruction);
  unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(LLVMGetOperand(instruction, 0)));
  return space == FLAT_SPACE || space == GLOBAL_SPACE;
}

// Other hostcall code in the module does load from slots, but only after the packet has changed
// hands, and no access moves across the atomics of that.
void separate_loads_from_slots(lowering *l) {
  unsigned kind = kind_of(l, "noalias");
  LLVMMetadataRef scope = slot_scope(l);
  FOR_EACH_FUNCTION(function, l->module) {
    FOR_EACH_INSTRUCTION(instruction, function) {
      if (may_load_globally(instruction) && !is_own(function))
        add_scope(l, instruction, kind, scope);
    }
  }
}
