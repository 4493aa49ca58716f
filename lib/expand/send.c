#include "expand/expand.h"
#include "link/link.h"

// A message whose lanes are in step, so that the pass knows what is in the slot.
typedef struct message {
  lowering *l;
  LLVMValueRef slot, ticket;
  unsigned words;   // In the slot.
  bool is_unopened; // The host has had no packet of it yet.
} message;

static size_t format_words(span format) { return format.length / HC_WORD_BYTES + 1; }

static LLVMValueRef member(lowering *l, LLVMValueRef pair, unsigned index) {
  return LLVMBuildExtractElement(l->builder, pair, int32(l, index), "");
}

static void call_layer(message *m, const char *name, LLVMValueRef *arguments, size_t count) {
  LLVMValueRef returned = call_runtime(m->l, name, arguments, count);
  m->ticket = member(m->l, returned, 0);
  m->slot = member(m->l, returned, 1);
}

// The begin bit and the count of words, which the runtime's calls take at different places.
static uint32_t slot_state(const message *m, unsigned count_shift) {
  return (m->is_unopened ? HC_DESCRIPTOR_BEGIN : 0) | m->words << count_shift;
}

// With the two numbers that `name` takes after the message. The second may be NULL.
static void send_slot(message *m, const char *name, LLVMValueRef first, LLVMValueRef second) {
  LLVMValueRef arguments[] = {m->ticket, m->slot, first, second};
  call_layer(m, name, arguments, sizeof arguments / sizeof *arguments);
  m->words = 0;
  m->is_unopened = false;
}

static void append_args(message *m, uint32_t flags) {
  send_slot(m, "append_args", int32(m->l, slot_state(m, HC_APPEND_COUNT_SHIFT) | flags), NULL);
}

// A result that nothing uses is not fetched across the link.
static LLVMValueRef end_message(message *m, bool drops_result) {
  append_args(m, HC_DESCRIPTOR_END | (drops_result ? 0 : HC_APPEND_KEEPS_PACKET));
  if (drops_result)
    return int32(m->l, 0);
  return call_runtime(m->l, "print_result", (LLVMValueRef[]){m->ticket, m->slot}, 2);
}

static message begin_message(lowering *l, unsigned stream, span format) {
  enum { ROOM = HC_SLOT_DATA_WORDS - 1 }; // The stream comes first.
  size_t words = format_words(format);
  unsigned first = words < ROOM ? (unsigned)words : ROOM;
  uint32_t offset = add_format(l, format);
  LLVMValueRef shape = int32(l, offset | (first + 1) / 2 << HC_BEGIN_PAIRS_SHIFT | stream);
  message m = {.l = l, .words = 1 + first, .is_unopened = true};
  call_layer(&m, "printf_begin", &shape, 1);
  if (words > first) {
    send_slot(&m, "append_format", int32(l, offset + first * HC_WORD_BYTES),
              int32(l, (int64_t)(words - first)));
    m.words = (words - first - 1) % HC_SLOT_DATA_WORDS + 1;
  }
  return m;
}

static LLVMValueRef build_late_word(lowering *l, const operand *given) {
  return build_late(l, build_word(l, given->value, given->is_signed));
}

static void store_word(message *m, const operand *word) {
  lowering *l = m->l;
  if (m->words == HC_SLOT_DATA_WORDS)
    append_args(m, HC_APPEND_KEEPS_PACKET);
  LLVMValueRef value = word->is_half ? build_late(l, word->value) : build_late_word(l, word);
  LLVMValueRef index = int64(l, ++m->words); // The descriptor is word 0.
  LLVMValueRef slot = LLVMBuildIntToPtr(l->builder, m->slot,
                                        LLVMPointerTypeInContext(l->context, GLOBAL_SPACE), "");
  LLVMValueRef address = LLVMBuildGEP2(l->builder, l->i64, slot, &index, 1, "");
  mark_as_slot_store(l, LLVMBuildStore(l->builder, value, address));
  end_late(l);
}

// Every call of a print goes to the same function, so that a module links as few as it can.
static const char *choose_sender(const operand_list *operands) {
  for (size_t i = 0; i < operands->all.count; ++i)
    if (operands->all.items[i].kind & HC_OPERAND_BINARY)
      return "append_binary";
  return "append_string_n";
}

// Takes the operands of one call from `*next` on, and returns its shape.
static uint32_t take_operands(lowering *l, const operand_list *operands, size_t *next,
                              LLVMValueRef *taken) {
  uint32_t kinds = 0;
  unsigned count = 0;
  for (; *next < operands->all.count; ++*next) {
    const operand *each = &operands->all.items[*next];
    // A layout stays with the operand that it is for.
    if (count + (each->kind == HC_OPERAND_LAYOUT) >= HC_STRING_OPERANDS)
      break;
    kinds |= each->kind << HC_STRING_KIND_BITS * count;
    taken[count++] = build_late_word(l, each);
  }
  return (*next == operands->all.count ? HC_STRING_LAST : 0) | count << HC_STRING_COUNT_SHIFT |
         kinds << HC_STRING_KINDS_SHIFT;
}

// From the first string on, only the device knows how many words a lane has. Returns the result.
static LLVMValueRef send_unevenly(const message *m, const operand_list *operands, size_t next) {
  enum { SHAPE, TICKET, STATE, FIRST_OPERAND, PARAMETERS = FIRST_OPERAND + HC_STRING_OPERANDS };
  lowering *l = m->l;
  const char *sender = choose_sender(operands);
  LLVMValueRef ticket = m->ticket;
  LLVMValueRef state = int32(l, slot_state(m, HC_DESCRIPTOR_COUNT_SHIFT));
  while (next < operands->all.count) {
    LLVMValueRef arguments[PARAMETERS] = {[TICKET] = ticket, [STATE] = state};
    arguments[SHAPE] = int32(l, take_operands(l, operands, &next, arguments + FIRST_OPERAND));
    LLVMValueRef returned = call_runtime(l, sender, arguments, PARAMETERS);
    ticket = member(l, returned, 0);
    state = build_resize(l, member(l, returned, 1), l->i32, false);
  }
  return ticket;
}

LLVMValueRef build_message(lowering *l, unsigned stream, span format,
                           const operand_list *operands) {
  message m = begin_message(l, stream, format);
  size_t next = 0;
  for (; next < operands->all.count && operands->all.items[next].kind == HC_OPERAND_WORD; ++next)
    store_word(&m, &operands->all.items[next]);
  if (next < operands->all.count)
    return build_resize(l, send_unevenly(&m, operands, next), l->i32, false);
  return end_message(&m, operands->drops_result);
}

message_size measure_message(span format, const operand_list *operands) {
  message_size size = {1 + format_words(format), false};
  for (size_t i = 0; i < operands->all.count; ++i) {
    size.words += operands->all.items[i].kind != HC_OPERAND_LAYOUT;
    size.has_strings |= operands->all.items[i].kind != HC_OPERAND_WORD;
  }
  return size;
}
