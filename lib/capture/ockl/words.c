// A word prints as the bits that it holds, whoever made it. A cast between two calls only lets the
// planner warn of a conversion that would make nonsense of those bits:
//
//   %1 = call i64 @__ockl_printf_append_string_n(...)
//   %word = zext i32 %n to i64              ; or: bitcast double %x to i64
//   call i64 @__ockl_printf_append_args(i64 %1, i32 1, i64 %word, ...)
#include "capture/ockl/ockl.h"

// The user's own casts come before the sequence, and the optimiser sinks none to here.
static bool is_between_calls(LLVMValueRef word, LLVMValueRef append) {
  LLVMValueRef at = append;
  bool is_passed = false;
  for (unsigned steps = 0; steps <= 3 * HC_SLOT_DATA_WORDS; ++steps) {
    at = LLVMGetPreviousInstruction(at);
    if (!at || !LLVMIsACastInst(at))
      break;
    is_passed |= at == word;
  }
  return is_passed && at && only_prints(at);
}

// MLIR's integers have no sign, so it widens all with zext and leaves the sign to the conversion.
// It names its formats. The pass that could have merged a user's cast into that zext would also
// have marked the format nonnull.
static bool is_signless(LLVMValueRef format) {
  return span_starts_with(name_of(LLVMGetOperand(format, APPEND_STRING)), "printfFormat_") &&
         !argument_has_attribute(format, APPEND_STRING, "nonnull");
}

print_argument read_word(lowering *l, LLVMValueRef format, LLVMValueRef append, unsigned index) {
  LLVMValueRef word = LLVMGetOperand(append, APPEND_FIRST_WORD + index);
  LLVMValueRef source = is_cast(word) ? LLVMGetOperand(word, 0) : NULL;
  // Clang applies ptrtoint to whatever it cannot widen, halves and vectors too. That is invalid IR,
  // which must be gone before any other pass sees it.
  if (opcode_of(word) == LLVMPtrToInt)
    return (print_argument){.value = source};
  if (!is_integer_of(word, 64)) // Some Clangs pass an __int128 as it is, which is invalid too.
    return (print_argument){.value = word};
  if (!source || !is_between_calls(word, append))
    return (print_argument){word, NULL, FORM_WORD};
  if (has_type(source, LLVMDoubleTypeKind) && LLVMIsABitCastInst(word))
    return (print_argument){word, NULL, FORM_WORD_OF_DOUBLE};
  bool is_int = LLVMIsAZExtInst(word) && is_integer_of(source, 32);
  if (LLVMIsAZExtInst(word) && (is_signless(format) || (is_int && has_short_longs(l))))
    return (print_argument){.value = source};
  return (print_argument){word, NULL, is_int ? FORM_WORD_OF_INT : FORM_WORD};
}
