#include "expand/expand.h"

// A message whose lanes are in step, so that the pass knows what is in the slot.
typedef struct sender {
  lowering *l;
  open_port port;
  unsigned words; // In the slot.
  unsigned begin; // HC_DESCRIPTOR_BEGIN until the host has had a packet.
} sender;

static size_t format_words(span format) { return format.length / HC_WORD_BYTES + 1; }

static uint32_t descriptor_of(const sender *s) {
  return s->begin | s->words << HC_DESCRIPTOR_COUNT_SHIFT;
}

static sender begin_message(lowering *l, unsigned stream, span format) {
  enum { ROOM = HC_SLOT_DATA_WORDS - 1 }; // The stream comes first.
  uint32_t words = (uint32_t)format_words(format);
  uint32_t offset = add_format(l, format);
  open_port port = call_printf_begin(l, stream, offset, words < ROOM ? words : ROOM);
  if (words <= ROOM)
    return (sender){l, port, 1 + words, HC_DESCRIPTOR_BEGIN};
  port = call_append_format(l, port, offset + ROOM * HC_WORD_BYTES, words - ROOM);
  return (sender){l, port, words % HC_SLOT_DATA_WORDS + 1, 0};
}

static void store_scalar(sender *s, LLVMValueRef value) {
  lowering *l = s->l;
  if (s->words == HC_SLOT_DATA_WORDS)
    *s = (sender){l, call_append_args(l, s->port, descriptor_of(s)), 0, 0};
  value = build_late(l, value);
  LLVMValueRef index = int64(l, ++s->words); // The descriptor is word 0.
  LLVMValueRef slot = LLVMBuildIntToPtr(l->builder, s->port.slot,
                                        LLVMPointerTypeInContext(l->context, GLOBAL_SPACE), "slot");
  LLVMValueRef address = LLVMBuildGEP2(l->builder, l->i64, slot, &index, 1, "slot.word");
  mark_as_slot_store(l, LLVMBuildStore(l->builder, value, address));
  end_late(l);
}

// A result that nothing uses is not fetched across the link.
static LLVMValueRef end_message(const sender *s, bool drops_result) {
  uint32_t end = HC_DESCRIPTOR_END | (drops_result ? HC_APPEND_CLOSES_PORT : 0);
  open_port port = call_append_args(s->l, s->port, descriptor_of(s) | end);
  return drops_result ? int32(s->l, 0) : call_print_result(s->l, port);
}

static bool is_layout(const operand *given) {
  return given->kind >= HC_OPERAND_WIDTH && given->kind <= HC_OPERAND_PRECISION;
}

// From the first field on, only the device knows how many words a lane has. Returns the result.
static LLVMValueRef write_operands(const sender *s, const operand *next, size_t left) {
  lowering *l = s->l;
  writer_state state = {s->port.ticket, int32(l, descriptor_of(s))};
  while (left) {
    size_t count = left < HC_MOST_OPERANDS ? left : HC_MOST_OPERANDS;
    while (is_layout(&next[count - 1])) // It stays with its field.
      --count;
    LLVMValueRef words[HC_MOST_OPERANDS] = {0};
    uint32_t kinds = 0;
    for (size_t i = 0; i < count; ++i, ++next, --left) {
      kinds |= next->kind << HC_KIND_BITS * i;
      words[i] = build_word(l, build_late(l, next->value), false);
    }
    state = call_append_string_n(l, state, kinds, words, !left);
  }
  return build_resize(l, state.ticket, l->i32, false);
}

static LLVMValueRef send_operands(sender s, const operand_list *operands) {
  for (size_t i = 0; i < operands->all.count; ++i) {
    const operand *each = &operands->all.items[i];
    if (each->kind != HC_OPERAND_WORD)
      return write_operands(&s, each, operands->all.count - i);
    store_scalar(&s, each->value);
  }
  return end_message(&s, operands->drops_result);
}

LLVMValueRef build_message(lowering *l, unsigned stream, span format,
                           const operand_list *operands) {
  return send_operands(begin_message(l, stream, format), operands);
}

LLVMValueRef finish_message(lowering *l, open_port begun, const operand_list *operands) {
  return send_operands((sender){l, begun, 0, 0}, operands);
}

message_size measure_message(span format, const operand_list *operands) {
  message_size size = {1 + format_words(format), false};
  for (size_t i = 0; i < operands->all.count; ++i) {
    size.words += !is_layout(&operands->all.items[i]);
    size.has_strings |= operands->all.items[i].kind != HC_OPERAND_WORD;
  }
  return size;
}
