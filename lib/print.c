#include "print.h"
#include "format/format.h"
#include "link/link.h"

bool is_stripped(const lowering *l, unsigned flags) {
  bool explains_trap = flags & (PRINT_ASSERT | PRINT_TRAP);
  return l->options.strip == STRIP_ALL || (l->options.strip == STRIP_PRINTS && !explains_trap);
}

static LLVMValueRef narrow_bound(lowering *l, LLVMValueRef bound) {
  LLVMValueRef most = int64(l, INT32_MAX);
  bound = build_resize(l, bound, l->i64, false);
  LLVMValueRef fits = LLVMBuildICmp(l->builder, LLVMIntULT, bound, most, "");
  return build_resize(l, LLVMBuildSelect(l->builder, fits, bound, most, ""), l->i32, false);
}

static void add_pair(lowering *l, arena *pool, value_list *to, argument_form form,
                     LLVMValueRef value) {
  PUSH(pool, *to, LLVMConstInt(l->i8, form, false));
  PUSH(pool, *to, value);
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
    add_pair(l, &pool, &operands, given->form, given->value);
    if (given->bound)
      add_pair(l, &pool, &operands, FORM_BOUND, narrow_bound(l, given->bound));
  }
  LLVMTypeRef fixed[FIXED_OPERANDS] = {l->i32, l->i32, l->flat_pointer};
  LLVMValueRef function =
      declare_print(l, PRINT_FUNCTION, LLVMFunctionType(l->i32, fixed, FIXED_OPERANDS, true));
  LLVMValueRef call = build_call(l, function, operands.items, operands.count);
  keep_origin(l, p->origin ? p->origin : call, p->format, call);
  note_needs(l, NEED_EFFECTS | NEED_HOSTCALL);
  arena_free(&pool);
  return call;
}

bool is_print(LLVMValueRef instruction) {
  return callee_of(instruction) && span_is(name_of(callee_of(instruction)), PRINT_FUNCTION);
}

bool takes_format_from_caller(lowering *l, LLVMValueRef value) {
  return is_print(value) && parameter_behind(l, LLVMGetOperand(value, FORMAT_OPERAND));
}

print read_fixed_operands(LLVMValueRef call) {
  return (print){.flags = (unsigned)LLVMConstIntGetZExtValue(LLVMGetOperand(call, FLAGS_OPERAND)),
                 .stream = LLVMGetOperand(call, STREAM_OPERAND),
                 .format = LLVMGetOperand(call, FORMAT_OPERAND),
                 .origin = call};
}

print read_print(lowering *l, arena *pool, LLVMValueRef call) {
  print p = read_fixed_operands(call);
  LLVMPositionBuilderBefore(l->builder, call);
  for (unsigned i = FIXED_OPERANDS; i < LLVMGetNumArgOperands(call); i += 2) {
    print_argument next = {LLVMGetOperand(call, i + 1), NULL,
                           LLVMConstIntGetZExtValue(LLVMGetOperand(call, i))};
    if (next.form == FORM_BOUND && p.arguments.count)
      p.arguments.items[p.arguments.count - 1].bound = next.value;
    else
      PUSH(pool, p.arguments, next);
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

static bool has_valid_pairs(LLVMValueRef call) {
  unsigned count = LLVMGetNumArgOperands(call);
  for (unsigned i = FIXED_OPERANDS; i < count; i += 2) {
    uint64_t form;
    if (i + 1 == count || !is_known_integer(LLVMGetOperand(call, i), &form) || form > FORM_BOUND ||
        (form == FORM_BOUND && i == FIXED_OPERANDS) ||
        (form != FORM_TYPED &&
         !is_integer_of(LLVMGetOperand(call, i + 1), form == FORM_BOUND ? 32 : 64)))
      return false;
  }
  return true;
}

bool has_fixed_operands(const lowering *l, LLVMValueRef call) {
  return LLVMGetNumArgOperands(call) >= FIXED_OPERANDS && LLVMIsACallInst(call) &&
         is_integer_of(call, 32) && LLVMIsAConstantInt(LLVMGetOperand(call, FLAGS_OPERAND)) &&
         is_integer_of(LLVMGetOperand(call, FLAGS_OPERAND), 32) &&
         is_integer_of(LLVMGetOperand(call, STREAM_OPERAND), 32) &&
         LLVMTypeOf(LLVMGetOperand(call, FORMAT_OPERAND)) == l->flat_pointer;
}

void check_print(lowering *l, LLVMValueRef call) {
  if (!has_fixed_operands(l, call) || !has_valid_pairs(call))
    fail(l, call, "the name '" PRINT_FUNCTION "' is reserved for the calls that hcprintf makes");
  else
    check_limits(l, call, LLVMGetOperand(call, FORMAT_OPERAND), 0);
}

bool holds_print(LLVMValueRef function) {
  FOR_EACH_INSTRUCTION(instruction, function) {
    if (is_print(instruction))
      return true;
  }
  return false;
}
