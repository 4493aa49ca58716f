#include "ir/ir.h"

enum { MAX_PARTS = 64, SUM_BITS = 32 };

void add_term(sum *to, LLVMValueRef term, uint32_t factor) {
  factor += take_term(to, term);
  for (size_t i = 0; factor && i < MAX_TERMS; ++i)
    if (!to->factors[i]) {
      to->terms[i] = term;
      to->factors[i] = factor;
      return;
    }
  to->is_lost |= factor != 0;
}

uint32_t take_term(sum *from, LLVMValueRef term) {
  for (size_t i = 0; i < MAX_TERMS; ++i)
    if (from->factors[i] && from->terms[i] == term) {
      uint32_t factor = from->factors[i];
      from->factors[i] = 0;
      return factor;
    }
  return 0;
}

bool is_natural_number(const sum *s) {
  for (size_t i = 0; i < MAX_TERMS; ++i)
    if (s->factors[i])
      return false;
  return !s->is_lost && s->number <= INT32_MAX;
}

bool fits_a_sum(LLVMValueRef value) {
  return has_type(value, LLVMIntegerTypeKind) ? LLVMGetIntTypeWidth(LLVMTypeOf(value)) >= SUM_BITS
                                              : has_type(value, LLVMPointerTypeKind);
}

static bool is_known_test(lowering *l, LLVMValueRef condition, bool *holds) {
  *holds = LLVMIsAConstantInt(condition) && !LLVMIsNull(condition);
  if (opcode_of(condition) != LLVMICmp)
    return LLVMIsAConstantInt(condition) != NULL;
  int64_t offset = 0;
  LLVMValueRef base = LLVMGetOperand(condition, 0);
  for (LLVMValueRef inner;
       LLVMIsAConstant(base) && (inner = strip_offset(l->module, base, &offset));)
    base = inner;
  *holds = LLVMGetICmpPredicate(condition) == LLVMIntNE;
  return (*holds || LLVMGetICmpPredicate(condition) == LLVMIntEQ) && LLVMIsAGlobalVariable(base) &&
         !LLVMIsDeclaration(base) && is_null_pointer(LLVMGetOperand(condition, 1));
}

// LLVM 18 makes the test of a choice a choice of tests.
bool is_known_condition(lowering *l, LLVMValueRef condition, bool *holds) {
  bool other;
  if (!LLVMIsASelectInst(condition))
    return is_known_test(l, condition, holds);
  return is_known_test(l, LLVMGetOperand(condition, 1), holds) &&
         is_known_test(l, LLVMGetOperand(condition, 2), &other) && other == *holds;
}

static bool shifts_by_32(LLVMValueRef value, LLVMOpcode opcode) {
  uint64_t bits;
  return opcode_of(value) == opcode && is_integer_of(value, 2 * SUM_BITS) &&
         is_known_integer(LLVMGetOperand(value, 1), &bits) && bits == SUM_BITS;
}

// An operand whose low 32 bits are the value's, or NULL.
static LLVMValueRef same_bits(lowering *l, LLVMValueRef value) {
  bool holds;
  if (is_cast(value) && fits_a_sum(LLVMGetOperand(value, 0)))
    return LLVMGetOperand(value, 0);
  if (LLVMIsASelectInst(value) && is_known_condition(l, LLVMGetOperand(value, 0), &holds))
    return LLVMGetOperand(value, holds ? 1 : 2);
  // The optimiser's way to pass through an int:  ashr (shl %length, 32), 32
  if (shifts_by_32(value, LLVMAShr) && shifts_by_32(LLVMGetOperand(value, 0), LLVMShl))
    return LLVMGetOperand(LLVMGetOperand(value, 0), 0);
  return NULL;
}

//   getelementptr i8, ptr %p, i64 %index
//   getelementptr [8 x i8], ptr %p, i64 0, i64 %index
static LLVMValueRef byte_index(lowering *l, LLVMValueRef value) {
  if (opcode_of(value) != LLVMGetElementPtr)
    return NULL;
  LLVMTypeRef type = LLVMGetGEPSourceElementType(value);
  int last = LLVMGetNumOperands(value) - 1;
  if (last == 2 && LLVMGetTypeKind(type) == LLVMArrayTypeKind &&
      LLVMIsNull(LLVMGetOperand(value, 1)))
    type = LLVMGetElementType(type);
  else if (last != 1)
    return NULL;
  return type == l->i8 && fits_a_sum(LLVMGetOperand(value, last)) ? LLVMGetOperand(value, last)
                                                                  : NULL;
}

static void add_parts(lowering *l, sum *to, LLVMValueRef value, uint32_t factor, unsigned *parts) {
  uint64_t number;
  int64_t offset = 0;
  LLVMValueRef part = same_bits(l, value);
  part = part ? part : strip_offset(l->module, value, &offset);
  LLVMOpcode opcode = opcode_of(value);
  if (++*parts > MAX_PARTS) {
    to->is_lost = true;
  } else if (is_known_integer(value, &number)) {
    to->number += factor * (uint32_t)number;
  } else if (part) {
    to->number += factor * (uint32_t)offset;
    to->is_lost |= offset != (int32_t)offset;
    add_parts(l, to, part, factor, parts);
  } else if (opcode == LLVMAdd || opcode == LLVMSub || byte_index(l, value)) {
    part = LLVMGetOperand(value, LLVMGetNumOperands(value) - 1);
    add_parts(l, to, LLVMGetOperand(value, 0), factor, parts);
    add_parts(l, to, part, opcode == LLVMSub ? -factor : factor, parts);
  } else {
    add_term(to, value, factor);
  }
}

void add_value(lowering *l, sum *to, LLVMValueRef value, uint32_t factor) {
  unsigned parts = 0;
  if (factor)
    add_parts(l, to, value, factor, &parts);
}
