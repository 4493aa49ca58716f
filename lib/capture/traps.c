#include "capture/capture.h"
#include "expand/expand.h"

// On the call, so that it survives inlining and a second run.
#define EXPLAINED "hcprintf-explained"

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

static bool reports_traps(const lowering *l) {
  return l->options.report_traps && !is_stripped(l, PRINT_TRAP);
}

bool awaits_report(const lowering *l, LLVMValueRef instruction) {
  return reports_traps(l) && is_trap(instruction) && !has_attribute(instruction, EXPLAINED) &&
         !is_own(function_of(instruction));
}

void build_explained_trap(lowering *l) {
  LLVMValueRef trap = build_intrinsic(l, "llvm.trap", NULL, NULL);
  if (reports_traps(l))
    add_attribute(trap, EXPLAINED);
}

static void describe_trap(text *line, LLVMValueRef trap) {
  uint64_t check;
  if (!LLVMGetNumArgOperands(trap) || !is_known_integer(LLVMGetOperand(trap, 0), &check))
    text_printf(line, "trap");
  else if (check < sizeof CHECKS / sizeof *CHECKS && CHECKS[check])
    text_printf(line, "ubsantrap %u (%s)", (unsigned)check, CHECKS[check]);
  else
    text_printf(line, "ubsantrap %u", (unsigned)check);
}

void report_trap(lowering *l, LLVMValueRef trap, bool ends_assert) {
  add_attribute(trap, EXPLAINED);
  if (ends_assert)
    return;
  arena pool = {0};
  LLVMPositionBuilderBefore(l->builder, trap);
  label line = {.format = text_new(&pool)};
  add_location(&line, trap);
  text_printf(&line.format, ": ");
  describe_trap(&line.format, trap);
  text_printf(&line.format, " in ");
  text_add_literal(&line.format, origin_function(l, trap));
  text_printf(&line.format, ", ");
  add_thread(l, &line);
  text_printf(&line.format, "\n");

  print p = {.flags = PRINT_TRAP, .stream = int32(l, HC_STREAM_STDERR), .origin = trap};
  p.format = constant_string_global(l, OWN_PREFIX "format", text_span(&line.format));
  for (size_t i = 0; i < line.numbers.count; ++i)
    PUSH(&pool, p.arguments, (print_argument){.value = line.numbers.items[i]});
  build_print(l, &p);
  arena_free(&pool);
}
