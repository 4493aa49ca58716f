#include "capture/capture.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

// On the call, so that it survives inlining and a second run.
#define REPORTED "hcprintf-explained"
// Clang puts a trap's reason into the name of a made-up inlined function: "...$category$message".
#define REASON_PREFIX "__clang_trap_msg$"

enum { MAX_DEPTH = 8 }; // Of calls within calls.

// By the operand that Clang gives llvm.ubsantrap.
static const char *const CHECKS[] = {
    [0] = "addition overflow",
    [1] = "unreachable code",
    [3] = "division by zero or overflow",
    [5] = "float cast overflow",
    [7] = "implicit conversion",
    [8] = "invalid builtin argument",
    [10] = "load of an invalid value",
    [11] = "missing return",
    [12] = "multiplication overflow",
    [13] = "negation overflow",
    [16] = "null argument",
    [17] = "null return value",
    [18] = "index out of bounds",
    [19] = "pointer overflow",
    [20] = "shift out of bounds",
    [21] = "subtraction overflow",
    [22] = "null, misaligned or undersized object",
    [23] = "alignment assumption",
    [24] = "array bound not positive",
};

typedef struct reporter {
  lowering *l;
  endings known;
  unsigned flags; // Of each report.
} reporter;

bool reports_traps(const lowering *l) {
  return l->options.report_traps && !is_stripped(l, PRINT_TRAP);
}

bool awaits_report(LLVMValueRef instruction) {
  return is_call(instruction) && is_any_trap(instruction) && !has_attribute(instruction, REPORTED);
}

static bool has_loop(LLVMValueRef function) {
  arena pool = {0};
  map earlier = {.pool = &pool};
  bool goes_back = false;
  FOR_EACH_BLOCK(block, function) {
    map_add(&earlier, block);
    LLVMValueRef terminator = LLVMGetBasicBlockTerminator(block);
    for (unsigned i = 0; i < LLVMGetNumSuccessors(terminator); ++i)
      goes_back |= map_get(&earlier, LLVMGetSuccessor(terminator, i)) != 0;
  }
  arena_free(&pool);
  return goes_back;
}

// Such as `abort`: the failing check is its caller's, so the report stands at the call. A function
// with a loop may do a kernel's whole work first, unless its author says that it never returns.
static bool only_traps(reporter *r, LLVMValueRef function) {
  return function && !is_kernel(function) && !LLVMIsDeclaration(function) &&
         always_dies(&r->known, function) &&
         (!has_loop(function) || is_assert_handler(function) ||
          (!(r->flags & PRINT_IF_FILTERED) && has_attribute(function, "noreturn")));
}

static bool traps(reporter *r, LLVMValueRef call) {
  return is_call(call) && (is_any_trap(call) || only_traps(r, callee_of(call)));
}

// Another module may call it with no idea that it traps.
static bool has_unknown_callers(const lowering *l, LLVMValueRef function) {
  return is_address_taken(function) ||
         (LLVMGetLinkage(function) == LLVMExternalLinkage && !l->options.whole_program);
}

// The call that traps, if the function only traps and has just one. Otherwise NULL.
static LLVMValueRef inner_trap(reporter *r, LLVMValueRef function) {
  LLVMValueRef found = NULL;
  if (!only_traps(r, function))
    return NULL;
  FOR_EACH_INSTRUCTION(instruction, function) {
    if (found && traps(r, instruction))
      return NULL;
    found = traps(r, instruction) ? instruction : found;
  }
  return found;
}

static bool follows_assert(LLVMValueRef trap) {
  for (LLVMValueRef at = trap; (at = LLVMGetPreviousInstruction(at)) && !is_trap(at);)
    if (is_print(at) && read_fixed_operands(at).flags & PRINT_ASSERT)
      return true;
  return is_assert_handler(function_of(trap));
}

static void describe_trap(text *line, LLVMValueRef trap) {
  uint64_t check;
  span reason = frame_name(trap, LLVMInstructionGetDebugLoc(trap));
  if (is_trap(trap) && LLVMGetNumArgOperands(trap) &&
      is_known_integer(LLVMGetOperand(trap, 0), &check)) {
    text_printf(line, "ubsantrap %u", (unsigned)check);
    if (check < sizeof CHECKS / sizeof *CHECKS && CHECKS[check])
      text_printf(line, " (%s)", CHECKS[check]);
  } else if (span_starts_with(reason, REASON_PREFIX)) {
    const char *category = span_copy(line->pool, reason) + strlen(REASON_PREFIX);
    int length = (int)strcspn(category, "$");
    text_printf(line, "trap (%.*s: %s)", length, category,
                category + length + (category[length] != 0));
  } else {
    text_printf(line, "trap");
  }
}

// An assert has said where it failed, so its report is only for the thread's name.
static void report(reporter *r, LLVMValueRef call) {
  lowering *l = r->l;
  LLVMValueRef trap = call;
  bool ends_assert = follows_assert(trap);
  for (unsigned depth = 0; depth < MAX_DEPTH && inner_trap(r, callee_of(trap)); ++depth) {
    trap = inner_trap(r, callee_of(trap));
    ends_assert |= follows_assert(trap);
  }
  ends_assert |= callee_of(trap) && is_assert_handler(callee_of(trap));
  if (ends_assert && !may_filter(&l->options))
    return;
  text description = text_new(&l->pool);
  describe_trap(&description, trap);
  LLVMPositionBuilderBefore(l->builder, call);
  build_print(
      l, &(print){.flags = r->flags | (ends_assert ? PRINT_IF_FILTERED : 0),
                  .stream = int32(l, HC_STREAM_STDERR),
                  .format = constant_string_global(l, OWN_PREFIX "format", text_span(&description)),
                  .origin = call});
}

// Returns whether it has added a report. Callers cannot tell which of several traps it is.
static bool report_in(reporter *r, LLVMValueRef function) {
  bool callers_report = inner_trap(r, function) && !has_unknown_callers(r->l, function);
  bool has_report = false;
  FOR_EACH_INSTRUCTION(call, function) {
    if (!traps(r, call) || has_attribute(call, REPORTED))
      continue;
    add_attribute(call, REPORTED);
    if (!callers_report && !is_own(function))
      report(r, call);
    has_report |= !callers_report;
  }
  return has_report;
}

static bool can_inline(LLVMValueRef function) {
  return !is_interposable(function) && !LLVMIsFunctionVarArg(LLVMGlobalGetValueType(function));
}

// Only inlining tells a report in a system header which line of the user's has led there.
static void inline_system_functions(lowering *l, value_list *holders) {
  map seen = {.pool = &l->pool};
  for (size_t i = 0; i < holders->count; ++i) {
    LLVMValueRef function = holders->items[i];
    bool must_stay = has_attribute(function, "noinline") && !has_attribute(function, "optnone");
    if (must_stay || !map_add(&seen, function) || !is_system_header(location_of(function).file) ||
        !can_inline(function))
      continue;
    value_list calls = calls_of(l, function);
    for (size_t j = 0; j < calls.count; ++j) {
      mark_for_inlining(l, calls.items[j]);
      PUSH(&l->pool, *holders, function_of(calls.items[j]));
    }
  }
}

void report_all_traps(lowering *l) {
  reporter r = {l, new_endings(l, BY_TRAP), PRINT_TRAP};
  value_list holders = {0};
  FOR_EACH_FUNCTION(function, l->module) {
    if (report_in(&r, function))
      PUSH(&l->pool, holders, function);
  }
  inline_system_functions(l, &holders);
}

static bool holds_bare_trap(LLVMValueRef function) {
  FOR_EACH_INSTRUCTION(instruction, function) {
    if (awaits_report(instruction))
      return true;
  }
  return false;
}

// The functions that may run in a kernel that cannot print. A report there would make that kernel
// need the hostcall buffer. One that calls through a pointer needs it anyway.
static map find_shared_with_quiet(lowering *l) {
  callers printing = find_callers_of_all(l, holds_print);
  map quiet = {.pool = &l->pool};
  FOR_EACH_FUNCTION(function, l->module) {
    bool is_entry = is_kernel(function) || (!is_local(function) && !l->options.whole_program);
    if (is_entry && !callee_through(&printing, function))
      add_with_callees(l, &quiet, function);
  }
  return quiet;
}

static reporter new_filter_reporter(lowering *l) {
  return (reporter){l, new_endings(l, BY_TRAP), PRINT_TRAP | PRINT_IF_FILTERED};
}

// The kernels that print get their own copy of each such function that may trap.
static void separate_from_quiet(lowering *l) {
  reporter r = new_filter_reporter(l);
  callers trapping = find_callers_of_all(l, holds_bare_trap);
  map quiet = find_shared_with_quiet(l), seen = {.pool = &l->pool};
  value_list unread = {0}, shared = {0};
  for (size_t i = 0; i < trapping.functions.count; ++i)
    if (!map_get(&quiet, trapping.functions.items[i]))
      PUSH(&l->pool, unread, trapping.functions.items[i]);
  for (size_t i = 0; i < unread.count; ++i)
    FOR_EACH_INSTRUCTION(call, unread.items[i]) {
      LLVMValueRef callee = callee_of(call);
      if (callee && map_get(&quiet, callee) && may_call(&trapping, call) && can_inline(callee) &&
          !only_traps(&r, callee) && map_add(&seen, callee)) {
        PUSH(&l->pool, unread, callee);
        PUSH(&l->pool, shared, callee);
      }
    }
  copy_functions(l, &shared, &quiet);
}

static bool is_in_another_module(LLVMValueRef function) {
  return LLVMIsDeclaration(function) && !LLVMGetIntrinsicID(function) && !is_own(function) &&
         !span_starts_with(name_of(function), "__"); // As are those of AMD's libraries.
}

// Whether a kernel prints can then be known only when the modules are linked.
static void warn_of_other_modules(lowering *l, const callers *trapping, const map *quiet) {
  callers leaving = find_callers_of_all(l, is_in_another_module);
  for (size_t i = 0; i < trapping->functions.count; ++i) {
    LLVMValueRef function = trapping->functions.items[i];
    if (!map_get(quiet, function) ||
        !(is_kernel(function) ? callee_through(&leaving, function) != NULL
                              : LLVMGetLinkage(function) == LLVMExternalLinkage))
      continue;
    warn(l, function,
         "a filter may hide what another module prints before a trap here, and the trap will not "
         "name its thread; give traps=report, or whole-program=on if nothing else is linked");
    return;
  }
}

void report_filtered_traps(lowering *l) {
  separate_from_quiet(l);
  reporter r = new_filter_reporter(l);
  callers trapping = find_callers_of_all(l, holds_bare_trap);
  map quiet = find_shared_with_quiet(l);
  if (!l->options.whole_program)
    warn_of_other_modules(l, &trapping, &quiet);
  for (size_t i = 0; i < trapping.functions.count; ++i)
    if (!map_get(&quiet, trapping.functions.items[i]))
      report_in(&r, trapping.functions.items[i]);
}
