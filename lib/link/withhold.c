#include "ir/ir.h"
#include "link/link.h"

#include <llvm-c/Target.h>

enum { MAX_POINTER_DEPTH = 8, MAX_PATH_SHOWN = 32 };

typedef struct hidden_argument {
  const char *attribute; // Says that a kernel does without it.
  int64_t v4_offset, v5_offset;
  bool is_for_prints;
} hidden_argument;

static const hidden_argument BUFFER = {"amdgpu-no-hostcall-ptr", HC_IMPLICIT_V4_BUFFER,
                                       HC_IMPLICIT_V5_HOSTCALL_BUFFER, true};
// HIP 5.2, which reads only v4, crashes on launching a kernel that lists this one.
static const hidden_argument COMPLETION_ACTION = {"amdgpu-no-completion-action", 40, 112, false};

// Why a function may read the argument: its own reason, or that of a function that it calls.
typedef struct reader {
  LLVMValueRef function;
  const char *reason;
  const struct reader *callee;
} reader;

typedef struct search {
  lowering *l;
  const hidden_argument *wanted;
  map readers; // From functions.
  LIST(const reader *) queue;
} search;

static bool overlaps_word(int64_t start, int64_t size, int64_t word) {
  return start < word + HC_WORD_BYTES && start + size > word;
}

// A module that had nothing to lower has no settled version.
static bool is_hit(const search *s, int64_t start, int64_t size) {
  return (s->l->code_object < 5 && overlaps_word(start, size, s->wanted->v4_offset)) ||
         (s->l->code_object != 4 && overlaps_word(start, size, s->wanted->v5_offset));
}

// `pointer` is `offset` bytes into the implicit arguments.
static bool may_read(const search *s, LLVMValueRef pointer, int64_t offset, unsigned depth) {
  LLVMModuleRef module = s->l->module;
  FOR_EACH_USE(use, pointer) {
    LLVMValueRef user = LLVMGetUser(use);
    int64_t moved = offset;
    if (LLVMIsALoadInst(user)) {
      if (has_type(user, LLVMScalableVectorTypeKind) ||
          is_hit(s, offset,
                 (int64_t)LLVMStoreSizeOfType(LLVMGetModuleDataLayout(module), LLVMTypeOf(user))))
        return true;
    } else if (depth == MAX_POINTER_DEPTH || !strip_offset(module, user, &moved) ||
               may_read(s, user, moved, depth + 1)) {
      return true;
    }
  }
  return false;
}

static const char *reason_in(const search *s, LLVMValueRef instruction) {
  if (is_indirect_call(instruction))
    return "calls through a pointer";
  LLVMValueRef callee = callee_of(instruction);
  if (!callee)
    return NULL;
  if (is_printing_runtime(callee))
    return s->wanted->is_for_prints && !has_attribute(callee, BUFFER.attribute) ? "prints" : NULL;
  if (span_is(name_of(callee), "llvm.amdgcn.kernarg.segment.ptr") ||
      (span_is(name_of(callee), "llvm.amdgcn.implicitarg.ptr") && may_read(s, instruction, 0, 0)))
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

static const char *own_reason(const search *s, LLVMValueRef function) {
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
    const char *reason = reason_in(s, instruction);
    if (reason)
      return reason;
  }
  return may_be_replaced(s->l, function) ? "is weak, and may be replaced" : NULL;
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
    const char *reason = own_reason(s, function);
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

static void withhold(lowering *l, const hidden_argument *wanted) {
  search s = {.l = l, .wanted = wanted, .readers = {.pool = &l->pool}};
  find_readers(&s);
  FOR_EACH_FUNCTION(function, l->module) {
    if (!is_kernel(function) || LLVMIsDeclaration(function) ||
        has_attribute(function, wanted->attribute))
      continue;
    const reader *kernel = (const reader *)map_get(&s.readers, function);
    if (kernel && wanted->is_for_prints && l->options.remarks)
      explain(l, kernel);
    if (!kernel) {
      add_attribute(function, wanted->attribute);
      l->changed = true;
    }
  }
}

void withhold_buffer(lowering *l) {
  withhold(l, &BUFFER);
  if (l->code_object == 4)
    withhold(l, &COMPLETION_ACTION);
}
