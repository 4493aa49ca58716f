// Text in words: up to eight characters, the first in the low byte, and zeros after the last.
//
// Text of unknown length is read byte by byte, and each load waits for the test of the one before.
// The byte after a NUL or a limit may not exist, or may be another thread's to write.
#ifndef HCPRINTF_DEVICE_TEXT_H
#define HCPRINTF_DEVICE_TEXT_H

#include "device/wave.h"

#define EACH_BYTE UINT64_C(0x0101010101010101)

static inline bool holds_end(uint64_t word) { return !(word >> 56); }

static inline uint32_t length_of(uint64_t word) {
  return word ? 8 - (uint32_t)__builtin_clzll(word) / 8 : 0;
}

static inline uint64_t first_bytes(uint64_t word, uint32_t count) {
  return count < 8 ? word & ~(UINT64_MAX << 8 * count) : word;
}

// 1 in each byte that is 0, and 0 in the others.
static inline uint64_t mark_zeros(uint64_t word) {
  const uint64_t low_bits = EACH_BYTE * 0x7f;
  return ~(((word & low_bits) + low_bits) | word | low_bits) >> 7;
}

// Only for eight bytes that are known to be text.
static inline uint64_t load_word(const char *text) {
  uint64_t word;
  __builtin_memcpy(&word, text, sizeof word);
  return word;
}

// `limit` is at least 1.
static inline uint32_t length_up_to(const char *text, uint32_t limit) {
  uint32_t length = 0;
  bool is_text;
#pragma clang loop unroll(disable)
  do {
    is_text = text[length];
    length += is_text;
  } while (is_text && length < limit);
  return length;
}

// Adds the bytes from `index` on to the word, up to the NUL or to `end`, which is above `index`.
static inline uint64_t read_rest(uint64_t word, const char *text, uint32_t index, uint32_t end) {
  uint32_t byte; // It and the index are kept from LLVM, which would widen both to 64 bits.
#pragma clang loop unroll(disable)
  do {
    byte = (uint8_t)text[in_vector32(index)];
    word |= (uint64_t)in_vector32(byte) << 8 * index;
  } while (++index < end && byte);
  return word;
}

// Returns whether the text of every lane goes on.
static inline bool read_byte(uint32_t *half, const char *text, uint32_t index) {
  uint32_t byte = (uint8_t)text[index];
  *half |= byte << 8 * index;
  return !any_lane(!byte);
}

// Written out, since a loop's own count and test would cost more than its work.
static inline uint32_t read_half_in_step(const char *text) {
  uint32_t half = 0;
  if (read_byte(&half, text, 0) && read_byte(&half, text, 1) && read_byte(&half, text, 2))
    read_byte(&half, text, 3);
  return half;
}

// All lanes stop as soon as one meets its NUL. That costs far less than masking lanes at each byte.
static inline uint64_t read_in_step(const char *text) {
  uint32_t low = read_half_in_step(text);
  uint32_t high = any_lane(!(low >> 24)) ? 0 : read_half_in_step(text + 4);
  return (uint64_t)high << 32 | low;
}

static inline uint64_t read_word(const char *text) {
  uint64_t word = read_in_step(text);
  // The lane may have stopped for another's NUL.
  return holds_end(word) ? read_rest(word, text, length_of(word), 8) : word;
}

#endif
