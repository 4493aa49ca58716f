// Prints with strings or binary numbers among their operands.
#include "field.h"
#include "message.h"

// What one lane has left to send of a chunk.
typedef struct source {
  const CONSTANT uint64_t *constant;
  uint32_t constants;
  uint32_t kinds;
  uint64_t a, b, c, d, e, f; // A queue, not an array: an index would put it in scratch.
  field current;
} source;

static inline uint32_t next_kind(const source *s) { return s->kinds & HC_CHUNK_FIELD_MASK; }

static inline uint64_t take_operand(source *s) {
  uint64_t operand = s->a;
  s->a = s->b;
  s->b = s->c;
  s->c = s->d;
  s->d = s->e;
  s->e = s->f;
  s->kinds >>= HC_CHUNK_FIELD_BITS;
  return operand;
}

static inline bool has_word(const source *s) { return s->constants || s->kinds || s->current.open; }

static inline uint64_t next_word(source *s, bool with_binary) {
  if (s->constants) {
    --s->constants;
    return *s->constant++;
  }
  if (!s->current.open) {
    uint64_t layout = next_kind(s) == HC_OPERAND_LAYOUT ? take_operand(s) : HC_PLAIN_LAYOUT;
    uint32_t kind = next_kind(s);
    uint64_t operand = take_operand(s);
    if (kind == HC_OPERAND_WORD)
      return operand;
    s->current = with_binary && kind & HC_OPERAND_BINARY ? binary_field(operand, layout, kind)
                                                         : string_field(operand, layout);
  }
  return next_field_word(&s->current);
}

static inline uint64_t print_fields(const CONSTANT hc_chunk *chunk, uint64_t ticket, source *s,
                                    bool with_binary) {
  uint64_t buffer = hostcall_buffer();
  if (!buffer)
    return PRINT_FAILED;
  chunk = uniform_chunk(chunk);
  uint32_t shape = chunk->shape;
  s->constant = chunk->words;
  s->constants = chunk->word_count;
  s->kinds = shape >> HC_CHUNK_KINDS_SHIFT;

  message m = enter_chunk(buffer, shape, ticket);
  do
    while (has_word(s) && has_room(&m))
      put_word(&m, next_word(s, with_binary));
  while (send_due(&m, has_word(s), shape & HC_CHUNK_LAST));
  return leave_chunk(&m, shape);
}

uint64_t hc_print_strings(const CONSTANT hc_chunk *chunk, uint64_t ticket, uint64_t a, uint64_t b,
                          uint64_t c, uint64_t d, uint64_t e, uint64_t f) {
  source s = {0, 0, 0, a, b, c, d, e, f, no_field()};
  return print_fields(chunk, ticket, &s, false);
}

// Apart from hc_print_strings, so that only the modules that use %b pay for it.
uint64_t hc_print_binary(const CONSTANT hc_chunk *chunk, uint64_t ticket, uint64_t a, uint64_t b,
                         uint64_t c, uint64_t d, uint64_t e, uint64_t f) {
  source s = {0, 0, 0, a, b, c, d, e, f, no_field()};
  return print_fields(chunk, ticket, &s, true);
}
