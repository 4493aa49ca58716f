// A wrapper's print belongs to the caller that wrote its text. Each such caller gets a copy of its
// literal that holds its origin. Whatever the optimiser inlines, the string then tells the site:
//
//   call void @say(ptr @.str, ...)         becomes   call void @say(ptr @hcprintf.text, ...)
//                                                    @hcprintf.text = ..., !hcprintf.origin !1
#include "capture/capture.h"

typedef struct search {
  lowering *l;
  value_list parameters; // Those that name a print.
  map seen;
  address_search addresses;
} search;

static LLVMValueRef copy_literal(lowering *l, LLVMValueRef pointer, LLVMValueRef call) {
  known_string known;
  origin present;
  if (!find_string(l, pointer, &known) || known.offset || known.is_copy ||
      origin_of_string(l, &known, &present))
    return pointer;
  LLVMValueRef bytes = LLVMGetInitializer(known.global);
  LLVMValueRef copy =
      LLVMAddGlobalInAddressSpace(l->module, LLVMTypeOf(bytes), OWN_PREFIX "text",
                                  LLVMGetPointerAddressSpace(LLVMTypeOf(known.global)));
  LLVMSetInitializer(copy, bytes);
  LLVMSetGlobalConstant(copy, true);
  LLVMSetLinkage(copy, LLVMPrivateLinkage);
  LLVMSetAlignment(copy, LLVMGetAlignment(known.global));
  give_origin(l, copy, call);
  return LLVMConstPointerCast(copy, LLVMTypeOf(pointer));
}

// How many operands give the pointer its value: two of a choice, or one of a cast.
static unsigned count_sources(lowering *l, LLVMValueRef pointer) {
  int64_t offset = 0;
  if (LLVMIsAPHINode(pointer))
    return LLVMCountIncoming(pointer) == 2 &&
                   LLVMGetIncomingBlock(pointer, 0) != LLVMGetIncomingBlock(pointer, 1)
               ? 2
               : 0;
  if (LLVMIsASelectInst(pointer))
    return 2;
  return LLVMIsAInstruction(pointer) && strip_offset(l->module, pointer, &offset) && !offset;
}

// It goes back through what only this call uses.
static void copy_literals(lowering *l, LLVMValueRef user, unsigned index, LLVMValueRef call) {
  LLVMValueRef pointer = LLVMGetOperand(user, index);
  unsigned count = count_sources(l, pointer), first = LLVMIsASelectInst(pointer) != NULL;
  if (!count || LLVMGetNextUse(LLVMGetFirstUse(pointer)))
    LLVMSetOperand(user, index, copy_literal(l, pointer, call));
  else
    for (unsigned i = first; i < first + count; ++i)
      copy_literals(l, pointer, i, call);
}

static void follow(search *s, LLVMValueRef pointer) {
  LLVMValueRef parameter = parameter_behind(s->l, pointer);
  if (parameter && map_add(&s->seen, parameter))
    PUSH(&s->l->pool, s->parameters, parameter);
}

static void follow_print(search *s, LLVMValueRef call) {
  print p = read_print(s->l, &s->l->pool, call);
  for (int i = THE_FORMAT; i < (int)p.arguments.count; ++i)
    if (names_print(s->l, &p, i))
      follow(s, naming_operand(&p, i));
  // The text of puts("...") is its format, as the user sees it.
  if (p.arguments.count && !(p.flags & PRINT_ASSERT) && names_print(s->l, &p, 0))
    LLVMSetOperand(call, FIRST_VALUE_OPERAND, copy_literal(s->l, naming_operand(&p, 0), call));
}

static void follow_parameter(search *s, LLVMValueRef parameter) {
  LLVMValueRef wrapper = LLVMGetParamParent(parameter);
  unsigned index = parameter_index(parameter);
  if (!accepts_copy(&s->addresses, parameter))
    return;
  value_list calls = calls_of(s->l, wrapper);
  for (size_t i = 0; i < calls.count; ++i) {
    LLVMValueRef call = calls.items[i];
    follow(s, LLVMGetOperand(call, index));
    copy_literals(s->l, call, index, call);
  }
}

void mark_callers_of_wrappers(lowering *l) {
  search s = {.l = l, .seen = {.pool = &l->pool}, .addresses = {l, {.pool = &l->pool}}};
  forget_variables(l);
  value_list prints = calls_of(l, LLVMGetNamedFunction(l->module, PRINT_FUNCTION));
  for (size_t i = 0; i < prints.count; ++i)
    follow_print(&s, prints.items[i]);
  for (size_t i = 0; i < s.parameters.count; ++i)
    follow_parameter(&s, s.parameters.items[i]);
}
