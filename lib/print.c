#include "print.h"

#include "diagnostics.h"
#include "format/plan.h"
#include "ir/build.h"
#include "ir/ir.h"
#include "ir/strings.h"
#include "ir/variables.h"
#include "link/repair.h"
#include "link/runtime.h"

enum { FLAGS_OPERAND, STREAM_OPERAND, FORMAT_OPERAND, FIXED_OPERANDS };

bool is_stripped(const lowering *l, unsigned flags) {
  bool explains_trap = flags & (PRINT_ASSERT | PRINT_TRAP);
  return l->options.strip == STRIP_ALL || (l->options.strip == STRIP_PRINTS && !explains_trap);
}

static LLVMValueRef wrap(lowering *l, LLVMValueRef integer) {
  return LLVMBuildBitCast(l->builder, integer, LLVMVectorType(LLVMTypeOf(integer), 1), "");
}

static LLVMValueRef unwrap(lowering *l, LLVMValueRef vector) {
  return LLVMBuildExtractElement(l->builder, vector, int32(l, 0), "");
}

static LLVMValueRef narrow_bound(lowering *l, LLVMValueRef bound) {
  LLVMValueRef most = int64(l, INT32_MAX);
  bound = build_resize(l, bound, l->i64, false);
  LLVMValueRef fits = LLVMBuildICmp(l->builder, LLVMIntULT, bound, most, "");
  return build_resize(l, LLVMBuildSelect(l->builder, fits, bound, most, ""), l->i32, false);
}

LLVMValueRef build_print(lowering *l, const print *p) {
  if (is_stripped(l, p->flags))
    return int32(l, 0);
  arena pool = {0};
  value_list operands = {0};
  known_string format;
  unsigned flags = p->flags | (find_string(l, p->format, &format) ? 0 : PRINT_ANY_FORMAT);
  PUSH(&pool, operands, int32(l, flags));
  PUSH(&pool, operands, p->stream);
  PUSH(&pool, operands, build_flat(l, p->format));
  for (size_t i = 0; i < p->arguments.count; ++i) {
    const print_argument *given = &p->arguments.items[i];
    PUSH(&pool, operands, given->is_untyped ? wrap(l, given->value) : given->value);
    if (given->bound)
      PUSH(&pool, operands, wrap(l, narrow_bound(l, given->bound)));
  }
  LLVMTypeRef fixed[FIXED_OPERANDS] = {l->i32, l->i32, l->flat_pointer};
  LLVMValueRef function =
      declare_print(l, PRINT_FUNCTION, LLVMFunctionType(l->i32, fixed, FIXED_OPERANDS, true));
  LLVMValueRef call = build_call(l, function, operands.items, operands.count);
  note_needs(l, NEED_EFFECTS | NEED_HOSTCALL);
  arena_free(&pool);
  return call;
}

bool is_print(LLVMValueRef instruction) {
  LLVMValueRef callee = callee_of(instruction);
  return callee && span_is(name_of(callee), PRINT_FUNCTION);
}

bool takes_format_from_caller(lowering *l, LLVMValueRef value) {
  return is_print(value) &&
         LLVMIsAArgument(stored_value(l, LLVMGetOperand(value, FORMAT_OPERAND))) != NULL;
}

print read_print(lowering *l, arena *pool, LLVMValueRef call) {
  print p = {.flags = (unsigned)LLVMConstIntGetZExtValue(LLVMGetOperand(call, FLAGS_OPERAND)),
             .stream = LLVMGetOperand(call, STREAM_OPERAND),
             .format = LLVMGetOperand(call, FORMAT_OPERAND)};
  LLVMPositionBuilderBefore(l->builder, call);
  for (unsigned i = FIXED_OPERANDS; i < LLVMGetNumArgOperands(call); ++i) {
    LLVMValueRef value = LLVMGetOperand(call, i);
    print_argument *previous = p.arguments.count ? &p.arguments.items[p.arguments.count - 1] : NULL;
    if (LLVMTypeOf(value) == LLVMVectorType(l->i32, 1) && previous &&
        has_type(previous->value, LLVMPointerTypeKind)) {
      previous->bound = unwrap(l, value);
      continue;
    }
    bool is_untyped = LLVMTypeOf(value) == LLVMVectorType(l->i64, 1);
    PUSH(pool, p.arguments,
         ((print_argument){is_untyped ? unwrap(l, value) : value, NULL, is_untyped}));
  }
  return p;
}

void check_limits(lowering *l, LLVMValueRef call, LLVMValueRef format, size_t argument_count) {
  known_string known;
  if (argument_count > MAX_ARGUMENTS)
    fail(l, call, "a print has %zu arguments, but the limit is %d", argument_count, MAX_ARGUMENTS);
  if (format && find_string(l, format, &known) && known.bytes.length > MAX_FORMAT_BYTES)
    fail(l, call, "a format has %zu bytes, but the limit is %d", known.bytes.length,
         MAX_FORMAT_BYTES);
}

void check_print(lowering *l, LLVMValueRef call) {
  if (LLVMGetNumArgOperands(call) < FIXED_OPERANDS || !LLVMIsACallInst(call) ||
      !is_integer_of(call, 32) || !LLVMIsAConstantInt(LLVMGetOperand(call, FLAGS_OPERAND)) ||
      !is_integer_of(LLVMGetOperand(call, FLAGS_OPERAND), 32) ||
      !is_integer_of(LLVMGetOperand(call, STREAM_OPERAND), 32) ||
      LLVMTypeOf(LLVMGetOperand(call, FORMAT_OPERAND)) != l->flat_pointer)
    fail(l, call, "the name '" PRINT_FUNCTION "' is reserved for the calls that hcprintf makes");
  else
    check_limits(l, call, LLVMGetOperand(call, FORMAT_OPERAND), 0);
}
