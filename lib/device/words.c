// Prints whose operands are all scalars: the common case, kept lean in code and registers. Every
// lane sends as many words, so the pass has worked out where in the slot each chunk starts.
#include "message.h"

static inline int32_t smaller(int32_t a, int32_t b) { return a < b ? a : b; }

static inline void store_if_due(const message *m, int32_t index, int32_t count, uint64_t word) {
  if ((uint32_t)index < (uint32_t)count)
    store_word(m, (uint32_t)index, word);
}

uint64_t hc_print_words(const CONSTANT hc_chunk *chunk, uint64_t ticket, uint64_t a, uint64_t b,
                        uint64_t c) {
  uint64_t buffer = hostcall_buffer();
  if (!buffer)
    return PRINT_FAILED;
  chunk = uniform_chunk(chunk);
  uint32_t shape = chunk->shape;
  const CONSTANT uint64_t *words = chunk->words;
  // These count from the start of the packet that is being filled.
  int32_t constants = (int32_t)chunk->word_count;
  int32_t first_operand = constants + (int32_t)(shape >> HC_CHUNK_KINDS_SHIFT);
  int32_t end = first_operand + (int32_t)(shape >> HC_CHUNK_COUNT_SHIFT & HC_CHUNK_FIELD_MASK);
  // Until the last chunk, a slot waits for more even when it is full.
  int32_t may_wait = shape & HC_CHUNK_LAST ? 0 : HC_SLOT_DATA_WORDS;
  uint32_t begin = shape & HC_CHUNK_BEGINS ? HC_DESCRIPTOR_BEGIN : 0;

  message m = hold_message(buffer, shape & HC_CHUNK_FIRST, ticket);
  if (shape & HC_CHUNK_FIRST)
    set_descriptor(&m, HC_DESCRIPTOR_BEGIN);
  do {
    int32_t count = smaller(end, HC_SLOT_DATA_WORDS);
    for (int32_t i = 0; i < smaller(constants, count); ++i)
      store_word(&m, (uint32_t)i, words[(uint32_t)i]);
    store_if_due(&m, first_operand, count, a);
    store_if_due(&m, first_operand + 1, count, b);
    store_if_due(&m, first_operand + 2, count, c);
    if (end > may_wait) {
      uint32_t closing = end > count ? 0 : HC_DESCRIPTOR_END;
      *descriptor_byte(&m) = (uint8_t)(begin | closing | count << HC_DESCRIPTOR_COUNT_SHIFT);
      round_trip(&m.held, lanes_where(true));
    }
    begin = 0;
    words += HC_SLOT_DATA_WORDS;
    constants -= HC_SLOT_DATA_WORDS;
    first_operand -= HC_SLOT_DATA_WORDS;
    end -= HC_SLOT_DATA_WORDS;
  } while (end > 0);
  return shape & HC_CHUNK_LAST ? close_message(&m) : m.held.ticket;
}
