// The message layer, from a print's first string or binary number on. Each lane goes through the
// operands at its own pace, so that lanes with strings of different lengths still fill their slots
// together.
#include "device/message/field.h"

typedef struct source {
  uint32_t kinds;
  int32_t count;
  uint64_t a, b, c, d; // Not an array: an index would put it in scratch.
  int32_t next;        // An operand's index.
  field current;
} source;

static inline bool has_word(const source *s) { return s->next < s->count || s->current.open; }

static inline uint64_t next_operand(const source *s) {
  uint64_t a = s->a;
  uint64_t b = s->b;
  uint64_t c = s->c;
  uint64_t d = s->d;
  return s->next & 2 ? (s->next & 1 ? d : c) : (s->next & 1 ? b : a);
}

static inline uint32_t next_kind(const source *s) {
  return s->kinds >> HC_STRING_KIND_BITS * (s->next & 3) & HC_STRING_KIND_MASK;
}

// For each lane that `takes`: a word into its slot, a layout read, or a field opened.
static inline void take_operand(source *s, message *m, bool takes, bool with_binary) {
  field *f = &s->current;
  uint32_t kind = takes ? next_kind(s) : HC_OPERAND_NONE;
  uint64_t operand = next_operand(s);
  s->next += takes;

  if (kind == HC_OPERAND_WORD)
    put_word(m, operand);
  if (kind == HC_OPERAND_LAYOUT) {
    f->width = (int32_t)operand;
    f->limit = (uint32_t)(operand >> 32);
  }
  if (with_binary && kind & HC_OPERAND_BINARY)
    open_binary(f, operand, kind);
  if (kind == HC_OPERAND_STRING)
    open_string(f, operand);
}

static inline void fill_slot(source *s, message *m, bool with_binary) {
  do {
    bool takes = s->next < s->count && has_room(m) && !s->current.open;
    if (any_lane(takes))
      take_operand(s, m, takes, with_binary);
    put_field_words(m, &s->current);
  } while (any_lane(has_word(s) && has_room(m)));
}

// What a call returns: the packet's ticket or printf's result, and the lane's `state`.
typedef word_pair hc_uneven_message;

static inline hc_uneven_message append_operands(uint32_t shape, uint64_t ticket, uint32_t state,
                                                source *s, bool with_binary) {
  uint64_t buffer = hostcall_buffer();
  if (!buffer)
    return (hc_uneven_message){PRINT_FAILED, 0};
  shape = uniform32(shape);
  s->count = (int32_t)(shape >> HC_STRING_COUNT_SHIFT & HC_STRING_KIND_MASK);
  s->kinds = shape >> HC_STRING_KINDS_SHIFT;
  message m = hold_message(hold_packet(read_buffer(buffer), ticket));
  m.state = state;
  do
    fill_slot(s, &m, with_binary);
  while (send_due(&m, has_word(s), shape & HC_STRING_LAST));
  return (hc_uneven_message){shape & HC_STRING_LAST ? close_message(&m) : m.held.ticket, m.state};
}

hc_uneven_message hc_append_string_n(uint32_t shape, uint64_t ticket, uint32_t state, uint64_t a,
                                     uint64_t b, uint64_t c, uint64_t d) {
  source s = {0, 0, a, b, c, d, 0, no_field()};
  return append_operands(shape, ticket, state, &s, false);
}

// Apart from hc_append_string_n, so that only the modules that use %b pay for it.
hc_uneven_message hc_append_binary(uint32_t shape, uint64_t ticket, uint32_t state, uint64_t a,
                                   uint64_t b, uint64_t c, uint64_t d) {
  source s = {0, 0, a, b, c, d, 0, no_field()};
  return append_operands(shape, ticket, state, &s, true);
}
