// The second way to the wire, for text that is known only at run time. It turns a string or a binary
// number into the words of a field, already cut and padded.
//
// LLVM keeps a copy of the state for each level of nesting. So loops here test at the bottom, and
// the build turns branches that only compute into selects.
#ifndef HCPRINTF_DEVICE_WRITER_H
#define HCPRINTF_DEVICE_WRITER_H

#include "device/message/message.h"
#include "device/message/text.h"

typedef struct field {
  bool open; // Its end is still to come.
  bool is_binary;
  // Above 0, the spaces before the body. Below, minus the bytes that must still follow, with
  // spaces after the body to make them up.
  int32_t width;
  uint32_t limit;   // What is left of the body, at most: a string may end sooner.
  uint32_t prefix;  // Up to two characters that start a binary body, the first in the low byte.
  uint64_t content; // The address of the string's next byte, or the number.
} field;

// A negative precision is none, and as unsigned it is beyond any string.
#define NO_LIMIT UINT32_MAX

static inline uint32_t limited(const field *f, uint32_t count) {
  return f->limit < count ? f->limit : count;
}

// `width` and `limit` hold the width and precision. A null string is an empty one, as on AMD's host.
static inline void open_string(field *f, uint64_t address) {
  f->open = true;
  f->is_binary = false;
  f->content = address;
  f->limit = address ? f->limit : 0;
  if (f->width > 0 && f->limit)
    f->width -= (int32_t)length_up_to((const char *)address, limited(f, (uint32_t)f->width));
}

static inline uint32_t shortfall(uint32_t wanted, uint32_t present) {
  return wanted > present ? wanted - present : 0;
}

// Likewise. `flags` are HC_BINARY_* bits.
static inline void open_binary(field *f, uint64_t number, uint32_t flags) {
  uint32_t prefix_length = number && flags & HC_BINARY_ALTERNATE ? 2 : 0;
  uint32_t room = shortfall(f->width < 0 ? 0 : (uint32_t)f->width, prefix_length);
  uint32_t filled = flags & HC_BINARY_ZERO_PAD && room ? room : 1;
  uint32_t least = (int32_t)f->limit < 0 ? filled : f->limit;
  uint32_t significant = number ? 64 - (uint32_t)__builtin_clzll(number) : 0;
  uint32_t digits = significant > least ? significant : least;

  f->open = true;
  f->is_binary = true;
  f->content = number;
  f->limit = prefix_length + digits;
  if (f->width > 0)
    f->width = (int32_t)shortfall(room, digits);
  if (prefix_length)
    f->prefix = '0' | (flags & HC_BINARY_UPPER ? 'B' : 'b') << 8;
}

static inline uint64_t next_digits(field *f, uint32_t count) {
  uint64_t word = 0;
#pragma clang loop unroll(disable)
  for (uint32_t i = 0; i < count; ++i, f->prefix >>= 8) {
    uint32_t bit = --f->limit;
    uint32_t digit = '0' + (bit < 64 && f->content >> bit % 64 & 1);
    word |= (uint64_t)(f->prefix ? (uint8_t)f->prefix : digit) << 8 * i;
  }
  return word;
}

// A string that has ended stays at its NUL.
static inline uint64_t next_characters(field *f, uint32_t count) {
  uint64_t word = count ? read_rest(0, (const char *)f->content, 0, count) : 0;
  f->content += length_of(word);
  f->limit -= length_of(word);
  return word;
}

// The next word of any field, at several times the cost of a plain one.
static inline uint64_t next_padded_word(field *f) {
  uint32_t start = f->width < 0 ? 0 : (uint32_t)smaller(f->width, HC_WORD_BYTES);
  uint32_t count = limited(f, HC_WORD_BYTES - start);
  uint64_t body = f->is_binary ? next_digits(f, count) : next_characters(f, count);
  uint64_t word = body << 8 * start % 64;
  end_step();

  int32_t covered = f->width < -HC_WORD_BYTES ? -HC_WORD_BYTES : smaller(f->width, HC_WORD_BYTES);
  f->width -= covered;
  return word | first_bytes(mark_zeros(word) * ' ', (uint32_t)__builtin_abs(covered));
}

static inline void close_if_ended(field *f, uint64_t last_word) {
  f->open = !holds_end(last_word);
  f->limit = f->open ? f->limit : NO_LIMIT;
}

// Whether the next word is just the string's next bytes.
static inline bool is_plain(const field *f) {
  return !f->is_binary && !f->width && f->limit >= HC_WORD_BYTES;
}

static inline void put_plain_words(message *m, field *f) {
  uint64_t word;
  do {
    word = read_word((const char *)f->content);
    put_word(m, word);
    f->content += HC_WORD_BYTES;
    f->limit -= HC_WORD_BYTES;
  } while (!holds_end(word) && has_room(m) && f->limit >= HC_WORD_BYTES);
  // Tested anew, or the loop would keep a mask of the lanes that have ended.
  close_if_ended(f, in_vector64(word));
}

// At least one, if the field is open and the slot has room.
static inline void put_field_words(message *m, field *f) {
  if (f->open && has_room(m) && is_plain(f))
    put_plain_words(m, f);
  if (f->open && has_room(m)) {
    uint64_t word = next_padded_word(f);
    put_word(m, word);
    close_if_ended(f, word);
  }
}

// Reads a part of the field's layout, or opens it.
static inline void apply_operand(field *f, uint32_t kind, uint64_t operand) {
  int32_t amount = (int32_t)operand;
  if (kind == HC_OPERAND_WIDTH || kind == HC_OPERAND_LEFT_WIDTH)
    f->width = kind == HC_OPERAND_LEFT_WIDTH && amount > 0 ? -amount : amount;
  if (kind == HC_OPERAND_PRECISION)
    f->limit = limited(f, (uint32_t)amount);
  if (kind & HC_OPERAND_BINARY)
    open_binary(f, operand, kind);
  if (kind == HC_OPERAND_STRING)
    open_string(f, operand);
}

#endif
