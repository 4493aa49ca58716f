// Prints whose operands are all scalars: the common case, kept lean in code and registers.
#include "message.h"

uint64_t hc_print_words(const CONSTANT hc_chunk *chunk, uint64_t ticket, uint64_t a, uint64_t b,
                        uint64_t c) {
  uint64_t buffer = hostcall_buffer();
  if (!buffer)
    return PRINT_FAILED;
  chunk = uniform_chunk(chunk);
  uint32_t shape = chunk->shape;
  uint32_t constants = chunk->word_count;
  uint32_t operands = shape >> HC_CHUNK_COUNT_SHIFT & HC_CHUNK_FIELD_MASK;
  const CONSTANT uint64_t *constant = chunk->words;

  message m = enter_chunk(buffer, shape, uniform64(ticket));
  m.state = uniform32(m.state); // With no strings, every lane has sent as many words.
  do {
    for (; constants && has_room(&m); --constants)
      put_word(&m, *constant++);
    for (; operands && has_room(&m); --operands) {
      put_word(&m, a);
      a = b;
      b = c;
    }
  } while (send_due(&m, constants | operands, shape & HC_CHUNK_LAST));
  return leave_chunk(&m, shape);
}
