#include "link/link.h"

#include <llvm-c/Target.h>

enum { MAX_POINTER_DEPTH = 8, MAX_PATH_SHOWN = 32 };

typedef struct hidden_argument {
  const char *attribute; // Says that a kernel does without it.
  int64_t v4_offset, v5_offset;
} hidden_argument;

static const hidden_argument BUFFER = {NO_HOSTCALL, HC_IMPLICIT_V4_BUFFER,
                                       HC_IMPLICIT_V5_HOSTCALL_BUFFER};
// The fault: HIP 5.2, which reads only v4, crashes on launching a kernel that lists this one.
// test/hip/compile-modes.hip shows it.
static const hidden_argument COMPLETION_ACTION = {"amdgpu-no-completion-action", 40, 112};

typedef struct search {
  lowering *l;
  const hidden_argument *wanted;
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
    if (LLVMIsAPtrToIntInst(user) && is_own(function_of(user))) // The name of a launch.
      continue;
    if (LLVMIsALoadInst(user)) {
      if (has_type(user, LLVMScalableVectorTypeKind) ||
          is_hit(s, offset,
                 (int64_t)LLVMStoreSizeOfType(LLVMGetModuleDataLayout(module), LLVMTypeOf(user))))
        return true;
    } else if (depth == MAX_POINTER_DEPTH ||
               !(LLVMIsAPHINode(user) || LLVMIsASelectInst(user) ||
                 strip_offset(module, user, &moved)) ||
               may_read(s, user, moved, depth + 1)) {
      return true;
    }
  }
  return false;
}

static const char *reason_in(const search *s, LLVMValueRef instruction) {
  if (is_indirect_call(instruction))
    return "calls through a pointer";
  if (calls_prefix(instruction, "llvm.amdgcn.kernarg.segment.ptr") ||
      (calls_prefix(instruction, "llvm.amdgcn.implicitarg.ptr") && may_read(s, instruction, 0, 0)))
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

// Why the function may read the argument, whatever those that it calls do. NULL if it cannot.
static const char *own_reason(const search *s, LLVMValueRef function) {
  // AMD's work-item functions choose among offsets, but read only sizes.
  if (LLVMGetIntrinsicID(function) || (is_own(function) && !is_printing_runtime(function)) ||
      span_starts_with(name_of(function), "__ockl_get_"))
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
  return may_be_replaced(s->l, function) ? "is weak, and may be replaced unless whole-program=on"
                                         : NULL;
}

static void explain(const search *s, const callers *users, LLVMValueRef kernel) {
  arena pool = {0};
  text message = text_new(&pool);
  text_printf(&message, "kernel %s needs the hostcall buffer: ", span_copy(&pool, name_of(kernel)));
  LLVMValueRef at = kernel;
  LLVMValueRef next;
  for (unsigned shown = 0; (next = callee_through(users, at)) != at && !is_own(next); at = next)
    if (shown++ <= MAX_PATH_SHOWN)
      text_printf(&message, "%s -> ",
                  shown > MAX_PATH_SHOWN ? "..." : span_copy(&pool, name_of(at)));
  remark(s->l, kernel, "Hostcall", "%s%s %s", message.bytes, span_copy(&pool, name_of(at)),
         is_own(next) ? "prints" : own_reason(s, at));
  arena_free(&pool);
}

static void infer_unused(lowering *l, const hidden_argument *wanted) {
  search s = {l, wanted};
  value_list with_reason = {0};
  FOR_EACH_FUNCTION(function, l->module) {
    if (own_reason(&s, function))
      PUSH(&l->pool, with_reason, function);
  }
  callers users = find_callers(l, &with_reason);
  FOR_EACH_FUNCTION(function, l->module) {
    if (!is_kernel(function) || LLVMIsDeclaration(function) ||
        has_attribute(function, wanted->attribute))
      continue;
    if (!callee_through(&users, function)) {
      add_attribute(function, wanted->attribute);
      l->changed = true;
    } else if (wanted == &BUFFER && l->options.remarks) {
      explain(&s, &users, function);
    }
  }
}

void infer_no_hostcall(lowering *l) {
  infer_unused(l, &BUFFER);
  if (l->code_object == 4)
    infer_unused(l, &COMPLETION_ACTION);
}
