// Prints with strings or binary numbers among their operands. Each lane goes through the chunk at
// its own pace, so that lanes with strings of different lengths still fill their slots together.
#include "field.h"
#include "message.h"

typedef struct source {
  const CONSTANT uint64_t *end_of_constants;
  uint32_t kinds;
  int32_t count;
  uint64_t a, b, c, d; // Not an array: an index would put it in scratch.
  int32_t next;        // An operand's index. The constant words count up to 0.
  field current;
} source;

static inline bool has_word(const source *s) { return s->next < s->count || s->current.open; }

static inline uint64_t next_operand(const source *s, bool takes) {
  uint64_t a = s->a;
  uint64_t b = s->b;
  uint64_t c = s->c;
  uint64_t d = s->d;
  uint64_t operand = s->next & 2 ? (s->next & 1 ? d : c) : (s->next & 1 ? b : a);
  return takes && s->next < 0 ? s->end_of_constants[s->next] : operand;
}

static inline uint32_t next_kind(const source *s) {
  uint32_t kind = s->kinds >> HC_CHUNK_FIELD_BITS * (s->next & 3) & HC_CHUNK_FIELD_MASK;
  return s->next < 0 ? HC_OPERAND_WORD : kind;
}

// One step for each lane that `goes`: a word into its slot, or a layout read.
static inline void step(source *s, message *m, bool goes, bool with_binary) {
  field *f = &s->current;
  bool takes = goes && !f->open;
  uint32_t kind = takes ? next_kind(s) : HC_OPERAND_NONE;
  partial_word word = {next_operand(s, takes), 0};
  s->next += takes;

  if (kind == HC_OPERAND_LAYOUT) {
    f->width = (int32_t)word.bytes;
    f->limit = (uint32_t)(word.bytes >> 32);
  }
  if (with_binary && kind & HC_OPERAND_BINARY)
    open_binary(f, word.bytes, kind);
  open_string(f, word.bytes, kind == HC_OPERAND_STRING);

  word.bytes = kind == HC_OPERAND_WORD ? word.bytes : 0;
  fill_word(&word, f, goes);
  if (goes && kind != HC_OPERAND_LAYOUT)
    put_word(m, word.bytes);
}

static inline uint64_t print_fields(const CONSTANT hc_chunk *chunk, uint64_t ticket, source *s,
                                    bool with_binary) {
  uint64_t buffer = hostcall_buffer();
  if (!buffer)
    return PRINT_FAILED;
  chunk = uniform_chunk(chunk);
  uint32_t shape = chunk->shape;
  s->end_of_constants = chunk->words + chunk->word_count;
  s->next = -(int32_t)chunk->word_count;
  s->count = (int32_t)(shape >> HC_CHUNK_COUNT_SHIFT & HC_CHUNK_FIELD_MASK);
  s->kinds = shape >> HC_CHUNK_KINDS_SHIFT;

  // Between chunks, the ticket carries the packet and the slot carries the state.
  message m = hold_message(buffer, shape & HC_CHUNK_FIRST, ticket);
  if (shape & HC_CHUNK_FIRST)
    set_descriptor(&m, HC_DESCRIPTOR_BEGIN);
  else
    m.state = *descriptor_byte(&m);
  do {
    do
      step(s, &m, has_word(s) && has_room(&m), with_binary);
    while (any_lane(has_word(s) && has_room(&m)));
  } while (send_due(&m, has_word(s), shape & HC_CHUNK_LAST));
  if (shape & HC_CHUNK_LAST)
    return close_message(&m);
  *descriptor_byte(&m) = (uint8_t)m.state;
  return m.held.ticket;
}

uint64_t hc_print_strings(const CONSTANT hc_chunk *chunk, uint64_t ticket, uint64_t a, uint64_t b,
                          uint64_t c, uint64_t d) {
  source s = {0, 0, 0, a, b, c, d, 0, no_field()};
  return print_fields(chunk, ticket, &s, false);
}

// Apart from hc_print_strings, so that only the modules that use %b pay for it.
uint64_t hc_print_binary(const CONSTANT hc_chunk *chunk, uint64_t ticket, uint64_t a, uint64_t b,
                         uint64_t c, uint64_t d) {
  source s = {0, 0, 0, a, b, c, d, 0, no_field()};
  return print_fields(chunk, ticket, &s, true);
}
