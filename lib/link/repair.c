#include "link/link.h"

// The first row that an attribute starts with says which needs make it untrue.
static const struct {
  const char *start;
  unsigned denies;
} PROMISES[] = {
    {NO_HOSTCALL, NEED_HOSTCALL},
    // A print casts pointers to flat and may use the stack. Older GPUs need these for that.
    {"amdgpu-no-flat-scratch-init", NEED_HOSTCALL},
    {"amdgpu-no-queue-ptr", NEED_HOSTCALL},
    {"amdgpu-no-implicitarg-ptr", NEED_HOSTCALL | NEED_IMPLICIT_ARGUMENTS},
    {"amdgpu-implicitarg-num-bytes", NEED_HOSTCALL | NEED_IMPLICIT_ARGUMENTS},
    {"amdgpu-no-dispatch-ptr", NEED_DISPATCH},
    {"amdgpu-no-dispatch-id", NEED_DISPATCH_ID},
    {"amdgpu-no-cluster-id-", NEED_BLOCK_ID},
    {"amdgpu-no-workgroup-id-", NEED_BLOCK_ID},
    {"amdgpu-no-workitem-id-", NEED_THREAD_ID},
    {"amdgpu-no-agpr", 0},
    {"amdgpu-no-completion-action", 0},
    {"amdgpu-no-default-queue", 0},
    {"amdgpu-no-heap-ptr", 0},
    {"amdgpu-no-lds-kernel-id", 0},
    {"amdgpu-no-multigrid-sync-arg", 0},
    // An input that is not known here may be any.
    {"amdgpu-no-", ~(unsigned)NEED_EFFECTS},
};

static unsigned needs_denied_by(span attribute) {
  for (size_t i = 0; i < sizeof PROMISES / sizeof *PROMISES; ++i)
    if (span_starts_with(attribute, PROMISES[i].start))
      return PROMISES[i].denies;
  return 0;
}

static void repair(lowering *l, LLVMValueRef holder, need needed) {
  if (needed == NEED_EFFECTS) {
    remove_attribute(holder, "memory");
    remove_attribute(holder, "nosync");
    remove_attribute(holder, "speculatable");
    remove_attribute(holder, "willreturn");
    add_attribute(holder, "convergent");
    return;
  }
  name_list names = string_attributes(&l->pool, holder);
  for (size_t i = 0; i < names.count; ++i)
    if (needs_denied_by(span_of(names.items[i])) & needed)
      remove_attribute(holder, names.items[i]);
}

void note_needs_of(lowering *l, LLVMValueRef function, unsigned needs) {
  map_put(&l->needs, function, map_get(&l->needs, function) | needs);
}

void note_needs(lowering *l, unsigned needs) { note_needs_of(l, current_function(l), needs); }

static void repair_callers(lowering *l, need needed) {
  value_list noted = {0};
  FOR_EACH_FUNCTION(function, l->module) {
    if (map_get(&l->needs, function) & needed)
      PUSH(&l->pool, noted, function);
  }
  callers found = find_callers(l, &noted);
  for (size_t i = 0; i < found.functions.count; ++i) {
    repair(l, found.functions.items[i], needed);
    FOR_EACH_INSTRUCTION(instruction, found.functions.items[i]) {
      if (may_call(&found, instruction))
        repair(l, instruction, needed);
    }
  }
}

void repair_attributes(lowering *l) {
  for (unsigned needed = 1; needed <= LAST_NEED; needed <<= 1)
    repair_callers(l, needed);
  l->needs = (map){.pool = &l->pool};
}
