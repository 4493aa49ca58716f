// The __ockl_* entry points, for sequences that the pass cannot pack. A handle is a descriptor, and
// anything may run between two calls, so each call sends its words and gives its packet back.
#include "device/message/message.h"

static inline uint32_t closing_bits(uint32_t is_last) { return is_last ? HC_DESCRIPTOR_END : 0; }

static inline uint64_t muted_result(uint32_t is_last) { return is_last ? 0 : HC_HANDLE_MUTED; }

// A sequence begins with the handle HC_DESCRIPTOR_BEGIN and its stream as the one word.
uint64_t hc_ockl_append_args(uint64_t handle, uint32_t count, uint64_t a, uint64_t b, uint64_t c,
                             uint64_t d, uint64_t e, uint64_t f, uint64_t g, uint32_t is_last) {
  uint64_t buffer = hostcall_buffer();
  if (!buffer)
    return PRINT_FAILED;
  if (handle == HC_HANDLE_MUTED)
    return muted_result(is_last);
  message m = open_message(buffer, handle);
  for (; count && has_room(&m); --count) {
    put_word(&m, a);
    a = b;
    b = c;
    c = d;
    d = e;
    e = f;
    f = g;
  }
  send_slots(&m, false, true, closing_bits(is_last));
  return close_message(&m);
}

static inline uint64_t next_word(const char **bytes, uint64_t *length) {
  uint64_t word = 0;
#pragma clang loop unroll(disable)
  for (uint32_t shift = 0; shift < 8 * HC_WORD_BYTES && *length; shift += 8, --*length)
    word |= (uint64_t)(uint8_t)*(*bytes)++ << shift;
  return word;
}

uint64_t hc_ockl_append_string_n(uint64_t handle, const char *bytes, uint64_t length,
                                 uint32_t is_last) {
  uint64_t buffer = hostcall_buffer();
  if (!buffer)
    return PRINT_FAILED;
  if (handle == HC_HANDLE_MUTED)
    return muted_result(is_last);
  message m = open_message(buffer, handle);
  if (!bytes) {
    put_word(&m, 0);
    length = 0;
  }
  do
    while (length && has_room(&m))
      put_word(&m, next_word(&bytes, &length));
  while (send_slots(&m, length != 0, true, closing_bits(is_last)));
  return close_message(&m);
}
