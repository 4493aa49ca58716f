#include "ir/ir.h"
#include "link/link.h"

// Starts the attributes that say which of its inputs a function does without.
#define NO_INPUT "amdgpu-no-"

enum { NEED_ANY_INPUT = NEED_HOSTCALL | NEED_IMPLICIT_ARGUMENTS | NEED_IDS };

// A NO_INPUT attribute that is not listed may deny anything.
static const struct {
  const char *attribute;
  unsigned denies;
} PROMISES[] = {
    {"memory", NEED_EFFECTS},
    {"nosync", NEED_EFFECTS},
    {"speculatable", NEED_EFFECTS},
    {"willreturn", NEED_EFFECTS},
    {"amdgpu-no-hostcall-ptr", NEED_HOSTCALL},
    // A print casts pointers to flat and may use the stack. Older GPUs need these for that.
    {"amdgpu-no-flat-scratch-init", NEED_HOSTCALL},
    {"amdgpu-no-queue-ptr", NEED_HOSTCALL},
    {"amdgpu-no-implicitarg-ptr", NEED_HOSTCALL | NEED_IMPLICIT_ARGUMENTS},
    {"amdgpu-implicitarg-num-bytes", NEED_HOSTCALL | NEED_IMPLICIT_ARGUMENTS},
    {"amdgpu-no-dispatch-ptr", NEED_IDS},
    {"amdgpu-no-cluster-id-x", NEED_IDS},
    {"amdgpu-no-cluster-id-y", NEED_IDS},
    {"amdgpu-no-cluster-id-z", NEED_IDS},
    {"amdgpu-no-workgroup-id-x", NEED_IDS},
    {"amdgpu-no-workgroup-id-y", NEED_IDS},
    {"amdgpu-no-workgroup-id-z", NEED_IDS},
    {"amdgpu-no-workitem-id-x", NEED_IDS},
    {"amdgpu-no-workitem-id-y", NEED_IDS},
    {"amdgpu-no-workitem-id-z", NEED_IDS},
    {"amdgpu-no-agpr", 0},
    {"amdgpu-no-completion-action", 0},
    {"amdgpu-no-default-queue", 0},
    {"amdgpu-no-dispatch-id", 0},
    {"amdgpu-no-heap-ptr", 0},
    {"amdgpu-no-lds-kernel-id", 0},
    {"amdgpu-no-multigrid-sync-arg", 0},
};

enum { PROMISE_COUNT = sizeof PROMISES / sizeof *PROMISES };

static bool is_unknown_promise(span attribute) {
  for (size_t i = 0; i < PROMISE_COUNT; ++i)
    if (span_is(attribute, PROMISES[i].attribute))
      return false;
  return span_starts_with(attribute, NO_INPUT);
}

static void repair(LLVMValueRef holder, unsigned needs) {
  for (size_t i = 0; i < PROMISE_COUNT; ++i)
    if (PROMISES[i].denies & needs)
      remove_attribute(holder, PROMISES[i].attribute);
  if (needs & NEED_ANY_INPUT)
    remove_string_attributes(holder, is_unknown_promise);
  if (needs & NEED_EFFECTS)
    add_attribute(holder, "convergent");
}

// A function returns to the list only when it gains a bit, so the work is linear.
static void add_needs(lowering *l, LLVMValueRef function, unsigned needs) {
  uintptr_t known = map_get(&l->needs, function);
  if (!(needs & ~known))
    return;
  map_put(&l->needs, function, known | needs);
  PUSH(&l->pool, l->needy, function);
}

void note_needs(lowering *l, unsigned needs) { add_needs(l, current_function(l), needs); }

static void repair_call(lowering *l, LLVMValueRef call, unsigned needs) {
  repair(call, needs);
  add_needs(l, function_of(call), needs);
}

// Returns whether the function may be called through a pointer too.
static bool repair_direct_calls(lowering *l, LLVMValueRef function, unsigned needs) {
  bool escapes = false;
  FOR_EACH_USE(use, function) {
    if (is_callee_use(use))
      repair_call(l, LLVMGetUser(use), needs);
    else
      escapes = true;
  }
  return escapes && !is_kernel(function);
}

static void repair_indirect_calls(lowering *l, unsigned needs) {
  FOR_EACH_FUNCTION(function, l->module) {
    FOR_EACH_INSTRUCTION(instruction, function) {
      if (is_indirect_call(instruction))
        repair_call(l, instruction, needs);
    }
  }
}

// Inlining the runtime or branching round a print splits the entry block. An alloca left behind
// would be a dynamic one, which takes a dynamic stack, and which LLVM 19 compiles wrongly.
static void hoist_allocas(lowering *l, LLVMValueRef function) {
  LLVMValueRef top = first_instruction(function);
  while (LLVMIsAAllocaInst(top))
    top = LLVMGetNextInstruction(top);
  for (LLVMValueRef at = top, next; at; at = next) {
    next = LLVMGetNextInstruction(at);
    if (!LLVMIsAAllocaInst(at) || !LLVMIsAConstantInt(LLVMGetOperand(at, 0)))
      continue;
    const char *name = span_copy(&l->pool, name_of(at));
    LLVMInstructionRemoveFromParent(at);
    LLVMPositionBuilderBefore(l->builder, top);
    LLVMInsertIntoBuilderWithName(l->builder, at, name);
  }
}

void repair_attributes(lowering *l) {
  unsigned behind_pointers = 0;
  while (l->needy.count) {
    LLVMValueRef function = l->needy.items[--l->needy.count];
    unsigned needs = (unsigned)map_get(&l->needs, function);
    repair(function, needs);
    hoist_allocas(l, function);
    if (repair_direct_calls(l, function, needs) && needs & ~behind_pointers) {
      behind_pointers |= needs;
      repair_indirect_calls(l, needs);
    }
  }
  l->needs = (map){.pool = &l->pool};
}
