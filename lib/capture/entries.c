#include "capture/capture.h"
#include "device/program.h"
#include "link/link.h"

enum { MAX_OPERANDS = 10 };

static LLVMValueRef build_begin(lowering *l, const symbol *s, unsigned flags, LLVMValueRef origin) {
  LLVMValueRef handle = int64(l, HC_DESCRIPTOR_BEGIN);
  if (drops_lines(&l->options)) {
    print gate = {
        flags | PRINT_UNPACKED, int32(l, s->stream), LLVMConstNull(l->flat_pointer), {0}, origin};
    handle = LLVMBuildSelect(l->builder, LLVMBuildIsNotNull(l->builder, build_print(l, &gate), ""),
                             handle, int64(l, HC_HANDLE_MUTED), "");
  }
  LLVMValueRef operands[MAX_OPERANDS] = {handle, int32(l, 1), int64(l, s->stream)};
  for (size_t i = APPEND_FIRST_WORD + 1; i < MAX_OPERANDS - 1; ++i)
    operands[i] = int64(l, 0);
  operands[MAX_OPERANDS - 1] = int32(l, 0);
  return call_runtime(l, s->runtime, operands, MAX_OPERANDS);
}

static LLVMValueRef forward(lowering *l, const symbol *s, const value_list *given) {
  LLVMValueRef operands[MAX_OPERANDS];
  for (size_t i = 0; i < given->count; ++i) {
    char letter = s->parameters[i];
    operands[i] = letter == 's'
                      ? build_flat(l, given->items[i])
                      : build_resize(l, given->items[i], letter == 'i' ? l->i32 : l->i64, false);
  }
  return call_runtime(l, s->runtime, operands, given->count);
}

LLVMValueRef build_entry(lowering *l, const symbol *s, const value_list *operands, unsigned flags,
                         LLVMValueRef origin) {
  if (s->role == ROLE_FLUSH) // The host has a print before it returns.
    return int32(l, 0);
  // With no record to fill, the optimiser removes the rest of a buffered print.
  if (s->role == ROLE_PRINTF_ALLOC && is_stripped(l, 0))
    return LLVMConstNull(LLVMPointerTypeInContext(l->context, GLOBAL_SPACE));
  if (!is_sequence_call(s))
    return forward(l, s, operands);
  if (is_stripped(l, flags))
    return int64(l, s->role == ROLE_BEGIN ? HC_HANDLE_MUTED : 0);
  note_needs(l, NEED_EFFECTS);
  return s->role == ROLE_BEGIN ? build_begin(l, s, flags, origin) : forward(l, s, operands);
}
