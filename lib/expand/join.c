#include "expand/expand.h"

typedef struct line {
  lowering *l;
  arena *pool;
  print_list prints;
  size_t bytes, arguments;
  bool is_finished;
  bool holds_strings; // Which are read only when the message is sent.
} line;

// Why the print cannot be part of a longer message, or NULL.
static const char *objection_to(const line *to, const print *p, known_string *format) {
  const print *first = to->prints.count ? to->prints.items : p;
  if (p->flags & (PRINT_ASSERT | PRINT_TRAP | PRINT_UNPACKED))
    return "an assert, a trap or an unpacked sequence follows";
  if (p->flags & PRINT_VA_LIST || !find_string(to->l, p->format, format))
    return "the next format is not one constant";
  if (has_uses(p->origin))
    return "a print's result is used";
  if (!LLVMIsAConstantInt(p->stream) || p->stream != first->stream)
    return "the next print may be on another stream";
  if (to->bytes + format->bytes.length > MAX_FORMAT_BYTES ||
      to->arguments + p->arguments.count > MAX_ARGUMENTS)
    return "the message would be too large";
  return NULL;
}

static void add_print(line *to, const print *p, span format) {
  plan planned = plan_with_arguments(to->l, to->pool, p, format);
  span text = text_span(&planned.format);
  if (text.length)
    to->is_finished = text.bytes[text.length - 1] == '\n';
  for (size_t i = 0; i < planned.items.count; ++i)
    to->holds_strings |= planned.items.items[i].kind == HC_OPERAND_STRING;
  to->bytes += format.length;
  to->arguments += p->arguments.count;
  PUSH(to->pool, to->prints, *p);
}

static bool is_harmless_call(LLVMValueRef call) {
  return calls_prefix(call, "llvm.lifetime.") || calls_prefix(call, "llvm.assume") ||
         calls_prefix(call, "llvm.experimental.noalias.") ||
         (callee_of(call) && has_attribute(callee_of(call), "speculatable"));
}

// Why a print cannot be put off until after the instruction, or NULL.
static const char *obstacle_in(const line *so_far, LLVMValueRef at) {
  if (is_call(at) && !is_harmless_call(at))
    return "a call that may wait, print or leave comes first";
  bool is_access = LLVMIsALoadInst(at) || LLVMIsAStoreInst(at);
  if (is_access ? LLVMGetVolatile(at) || LLVMGetOrdering(at) != LLVMAtomicOrderingNotAtomic
                : !is_call(at) && may_change_strings(so_far->l, at))
    return "an atomic, a fence or a volatile access comes first";
  if (so_far->holds_strings && may_change_strings(so_far->l, at))
    return "a string of it may change first";
  return NULL;
}

// Goes on into a block that nothing else leads to.
static LLVMValueRef always_next(LLVMValueRef at) {
  if (!LLVMIsATerminatorInst(at))
    return LLVMGetNextInstruction(at);
  LLVMBasicBlockRef next = is_branch(at) && !branch_condition(at) ? LLVMGetSuccessor(at, 0) : NULL;
  return next && only_predecessor(next) ? LLVMGetFirstInstruction(next) : NULL;
}

// Returns why the line cannot go on, or NULL once the next print has joined it.
static const char *join_next(line *to) {
  LLVMValueRef at = to->prints.items[to->prints.count - 1].origin;
  while ((at = always_next(at)) && !is_print(at))
    if (obstacle_in(to, at))
      return obstacle_in(to, at);
  if (!at)
    return "a branch, a loop that is not unrolled, or the end of the function comes first";
  known_string format;
  print next = read_print(to->l, to->pool, at);
  const char *objection = objection_to(to, &next, &format);
  if (!objection)
    add_print(to, &next, format.bytes);
  return objection;
}

print_list gather_line(lowering *l, arena *pool, LLVMValueRef call) {
  line gathered = {.l = l, .pool = pool};
  print first = read_print(l, pool, call);
  known_string format = {0};
  const char *reason = l->options.join_lines ? objection_to(&gathered, &first, &format) : NULL;
  if (!format.global) { // Nothing is known of where its line ends.
    PUSH(pool, gathered.prints, first);
    return gathered.prints;
  }
  add_print(&gathered, &first, format.bytes);
  while (!reason && !gathered.is_finished)
    reason = join_next(&gathered);
  LLVMValueRef last = gathered.prints.items[gathered.prints.count - 1].origin;
  if (!gathered.is_finished && !l->options.own_host) // That host joins the rest.
    remark(l, last, "Join", "the line cannot be joined past this print: %s", reason);
  LLVMPositionBuilderBefore(l->builder, last);
  return gathered.prints;
}
