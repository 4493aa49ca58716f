// Proves that a function only prints and reads a string, and so cannot tell it from a copy.
#include "capture/capture.h"

static bool hides_address(address_search *s, LLVMValueRef pointer, unsigned depth);

// HIP's assert handler is weak, but no replacement of it has a use for the addresses.
static bool has_known_body(LLVMValueRef function) {
  return !LLVMIsDeclaration(function) &&
         (!is_interposable(function) || is_assert_handler(function));
}

static bool is_hidden_by_call(address_search *s, LLVMValueRef call, LLVMValueRef pointer,
                              unsigned depth) {
  LLVMValueRef callee = callee_of(call);
  bool is_hidden = callee && has_known_body(callee);
  for (unsigned i = 0; is_hidden && i < LLVMGetNumArgOperands(call); ++i)
    if (LLVMGetOperand(call, i) == pointer)
      is_hidden = i < LLVMCountParams(callee) && hides_address(s, LLVMGetParam(callee, i), depth);
  return is_hidden;
}

// As in strlen. C allows that only within one array.
static bool is_only_subtracted(LLVMValueRef address) {
  FOR_EACH_USE(use, address) {
    LLVMValueRef user = LLVMGetUser(use);
    if (opcode_of(user) != LLVMSub || opcode_of(LLVMGetOperand(user, 0)) != LLVMPtrToInt ||
        opcode_of(LLVMGetOperand(user, 1)) != LLVMPtrToInt)
      return false;
  }
  return true;
}

static bool is_hidden_by(address_search *s, LLVMValueRef user, LLVMValueRef pointer,
                         unsigned depth) {
  if (LLVMIsALoadInst(user) || only_prints(user))
    return true;
  if (LLVMIsAICmpInst(user))
    return LLVMIsNull(LLVMGetOperand(user, 1));
  if (is_pure(user))
    return LLVMIsAPtrToIntInst(user) ? is_only_subtracted(user) : hides_address(s, user, depth);
  if (!LLVMIsAStoreInst(user))
    return is_hidden_by_call(s, user, pointer, depth);
  const variable *holder = variable_at(s->l, LLVMGetOperand(user, 1));
  bool is_hidden = holder != NULL;
  for (size_t i = 0; is_hidden && i < holder->loads.count; ++i)
    is_hidden = hides_address(s, holder->loads.items[i], depth);
  return is_hidden;
}

static bool hides_address(address_search *s, LLVMValueRef pointer, unsigned depth) {
  enum { MAX_DEPTH = 256 };
  if (!map_add(&s->hidden, pointer))
    return true;
  bool is_hidden = depth < MAX_DEPTH && has_type(pointer, LLVMPointerTypeKind);
  FOR_EACH_USE(use, pointer) {
    is_hidden = is_hidden && is_hidden_by(s, LLVMGetUser(use), pointer, depth + 1);
  }
  if (!is_hidden) // Others may have been passed on the strength of this one.
    s->hidden = (map){.pool = &s->l->pool};
  return is_hidden;
}

bool accepts_copy(address_search *s, LLVMValueRef parameter) {
  return has_known_body(LLVMGetParamParent(parameter)) && hides_address(s, parameter, 0);
}
