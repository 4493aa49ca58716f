// The first version of the print has no forms:
//
//   i32 @hcprintf.print(i32 flags, i32 stream, ptr format, ...)
//
// A <1 x i64> is a word, and a <1 x i32> after a pointer is that string's bound.
#include "print.h"

#define FIRST_VERSION OWN_PREFIX "print"

static void add_operand(lowering *l, print *p, LLVMValueRef value) {
  print_argument *last = p->arguments.count ? &p->arguments.items[p->arguments.count - 1] : NULL;
  bool is_word = LLVMTypeOf(value) == LLVMVectorType(l->i64, 1);
  bool is_bound = LLVMTypeOf(value) == LLVMVectorType(l->i32, 1) && last &&
                  has_type(last->value, LLVMPointerTypeKind);
  if (is_word || is_bound)
    value = LLVMBuildExtractElement(l->builder, value, int32(l, 0), "");
  if (is_bound)
    last->bound = value;
  else
    PUSH(&l->pool, p->arguments, ((print_argument){value, NULL, is_word ? FORM_WORD : FORM_TYPED}));
}

static void upgrade_print(lowering *l, LLVMValueRef call) {
  print p = read_fixed_operands(call);
  LLVMPositionBuilderBefore(l->builder, call);
  for (unsigned i = FIXED_OPERANDS; i < LLVMGetNumArgOperands(call); ++i)
    add_operand(l, &p, LLVMGetOperand(call, i));
  replace_call(l, call, build_print(l, &p));
  l->changed = true;
}

void upgrade_prints(lowering *l) {
  LLVMValueRef function = LLVMGetNamedFunction(l->module, FIRST_VERSION);
  if (!function || l->failed)
    return;
  bool is_ours = LLVMIsDeclaration(function);
  FOR_EACH_USE(use, function) {
    is_ours &= is_callee_use(use) && has_fixed_operands(l, LLVMGetUser(use));
  }
  if (!is_ours) {
    fail(l, function, "the name '" FIRST_VERSION "' is reserved for the calls that hcprintf makes");
    return;
  }
  while (has_uses(function))
    upgrade_print(l, LLVMGetUser(LLVMGetFirstUse(function)));
  LLVMDeleteFunction(function);
  forget_variables(l);
}
