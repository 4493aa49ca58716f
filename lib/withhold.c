#include "withhold.h"

#include "diagnostics.h"
#include "ir/attributes.h"
#include "ir/ir.h"
#include "runtime.h"

#include <llvm-c/Target.h>

#define NO_BUFFER "amdgpu-no-hostcall-ptr"

enum { MAX_POINTER_DEPTH = 8, MAX_PATH_SHOWN = 32 };

// Why a function may read the buffer: its own reason, or that of a function that it calls.
typedef struct reader {
  LLVMValueRef function;
  const char *reason;
  const struct reader *callee;
} reader;

typedef struct search {
  lowering *l;
  map readers; // From functions.
  LIST(const reader *) queue;
} search;

// A module that had nothing to lower has no settled version.
static bool overlaps_buffer(const lowering *l, int64_t start, int64_t size) {
  bool hits_v4 =
      start < HC_IMPLICIT_V4_BUFFER + HC_WORD_BYTES && start + size > HC_IMPLICIT_V4_BUFFER;
  bool hits_v5 = start < HC_IMPLICIT_V5_HOSTCALL_BUFFER + HC_WORD_BYTES &&
                 start + size > HC_IMPLICIT_V5_HOSTCALL_BUFFER;
  return (hits_v4 && l->code_object < 5) || (hits_v5 && l->code_object != 4);
}

// `pointer` is `offset` bytes into the implicit arguments.
static bool may_read_buffer(const lowering *l, LLVMValueRef pointer, int64_t offset,
                            unsigned depth) {
  FOR_EACH_USE(use, pointer) {
    LLVMValueRef user = LLVMGetUser(use);
    int64_t moved = offset;
    if (LLVMIsALoadInst(user)) {
      uint64_t size = LLVMStoreSizeOfType(LLVMGetModuleDataLayout(l->module), LLVMTypeOf(user));
      if (overlaps_buffer(l, offset, (int64_t)size))
        return true;
    } else if (depth == MAX_POINTER_DEPTH || !strip_offset(l->module, user, &moved) ||
               may_read_buffer(l, user, moved, depth + 1)) {
      return true;
    }
  }
  return false;
}

static const char *reason_in(const lowering *l, LLVMValueRef instruction) {
  if (is_indirect_call(instruction))
    return "calls through a pointer";
  LLVMValueRef callee = callee_of(instruction);
  if (!callee)
    return NULL;
  if (is_printing_runtime(callee))
    return "prints";
  if (span_is(name_of(callee), "llvm.amdgcn.kernarg.segment.ptr") ||
      (span_is(name_of(callee), "llvm.amdgcn.implicitarg.ptr") &&
       may_read_buffer(l, instruction, 0, 0)))
    return "may read the buffer itself";
  return NULL;
}

// Another file's copy of an inline function may print where this one does not, as NDEBUG can
// differ. With `strip` the user wants no buffer, whatever the other files do.
static bool may_be_replaced(const lowering *l, LLVMValueRef function) {
  if (l->options.whole_program || is_kernel(function) || is_local(function))
    return false;
  return is_interposable(function) ||
         (LLVMGetLinkage(function) != LLVMExternalLinkage && l->options.strip == STRIP_NONE);
}

static const char *own_reason(const lowering *l, LLVMValueRef function) {
  if (LLVMGetIntrinsicID(function) || is_quiet_runtime(function) || is_printing_runtime(function))
    return NULL;
  if (LLVMIsDeclaration(function))
    return "is defined elsewhere, and may print";
  if (has_attribute(function, "sanitize_address"))
    return "reports sanitizer errors";
  if (has_attribute(function, "instrument-function-entry") ||
      has_attribute(function, "instrument-function-entry-inlined"))
    return "will call an instrumentation hook";
  FOR_EACH_INSTRUCTION(instruction, function) {
    const char *reason = reason_in(l, instruction);
    if (reason)
      return reason;
  }
  return may_be_replaced(l, function) ? "is weak, and may be replaced" : NULL;
}

static void add_reader(search *s, reader found) {
  if (map_get(&s->readers, found.function))
    return;
  reader *kept = NEW_ARRAY(&s->l->pool, reader, 1);
  *kept = found;
  map_put(&s->readers, found.function, (uintptr_t)kept);
  PUSH(&s->l->pool, s->queue, kept);
}

// Breadth first, so that each path is a shortest one.
static void find_readers(search *s) {
  FOR_EACH_FUNCTION(function, s->l->module) {
    const char *reason = own_reason(s->l, function);
    if (reason)
      add_reader(s, (reader){function, reason, NULL});
  }
  for (size_t i = 0; i < s->queue.count; ++i) {
    const reader *callee = s->queue.items[i];
    FOR_EACH_USE(use, callee->function) {
      if (is_callee_use(use))
        add_reader(s, (reader){function_of(LLVMGetUser(use)), callee->reason, callee});
    }
  }
}

static void explain(lowering *l, const reader *kernel) {
  arena pool = {0};
  text message = text_new(&pool);
  text_printf(&message, "kernel ");
  text_add(&message, name_of(kernel->function));
  text_printf(&message, " needs the hostcall buffer: ");
  const reader *step = kernel;
  for (unsigned shown = 0; step->callee; step = step->callee, ++shown) {
    if (shown > MAX_PATH_SHOWN)
      continue;
    text_add(&message, shown < MAX_PATH_SHOWN ? name_of(step->function) : span_of("..."));
    text_printf(&message, " -> ");
  }
  text_add(&message, name_of(step->function));
  text_printf(&message, " %s", step->reason);
  remark(l, kernel->function, "Hostcall", message.bytes);
  arena_free(&pool);
}

void withhold_buffer(lowering *l) {
  search s = {.l = l, .readers = {.pool = &l->pool}};
  find_readers(&s);
  FOR_EACH_FUNCTION(function, l->module) {
    if (!is_kernel(function) || LLVMIsDeclaration(function) || has_attribute(function, NO_BUFFER))
      continue;
    const reader *kernel = (const reader *)map_get(&s.readers, function);
    if (kernel && l->options.remarks)
      explain(l, kernel);
    if (!kernel) {
      add_attribute(function, NO_BUFFER);
      l->changed = true;
    }
  }
}
