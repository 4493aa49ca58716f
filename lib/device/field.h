// Turns a string or a binary number into the words of a string that is already cut and padded.
// Older hosts step over a string by the count printed, so only a plain %s is right on all.
//
// Where a function loops or reads memory, every lane calls it, and says whether it takes part. The
// build turns the other branches into selects, and loops test at the bottom. Otherwise LLVM keeps a
// copy of the state for each level of nesting, and a kernel needs three times the registers.
#ifndef HCPRINTF_DEVICE_FIELD_H
#define HCPRINTF_DEVICE_FIELD_H

#include "message.h"

typedef struct field {
  bool open; // Its end is still to come.
  bool is_binary;
  // Above 0, the spaces before the body. Below, minus the bytes that must still follow, with
  // spaces after the body to make them up.
  int32_t width;
  uint32_t limit;   // What is left of the body, at most: a string may end sooner.
  uint32_t prefix;  // Up to two characters before a binary body, the first in the low byte.
  uint64_t content; // The address of the string's next byte, or the number.
} field;

// A negative precision is none, and as unsigned it is beyond any string.
#define NO_LIMIT UINT32_MAX

static inline field no_field(void) {
  field f = {false, false, 0, NO_LIMIT, 0, 0};
  return f;
}

static inline uint8_t byte_at(uint64_t address, bool reads) {
  return reads ? *(const uint8_t *)address : 0;
}

// `width` and `limit` hold the width and precision. A null string is an empty one, as on AMD's host.
static inline void open_string(field *f, uint64_t address, bool opens) {
  if (opens) {
    f->open = true;
    f->is_binary = false;
    f->content = address;
    f->limit = address ? f->limit : 0;
  }
  uint32_t length = 0;
  do {
    opens = byte_at(f->content + length, opens && f->width > 0 && length < f->limit);
    f->width -= opens;
    ++length;
  } while (any_lane(opens));
}

static inline uint32_t shortfall(uint32_t wanted, uint32_t present) {
  return wanted > present ? wanted - present : 0;
}

// Likewise. `flags` are HC_BINARY_* bits.
static inline void open_binary(field *f, uint64_t number, uint32_t flags) {
  bool has_prefix = number && flags & HC_BINARY_ALTERNATE;
  uint32_t room = shortfall(f->width < 0 ? 0 : (uint32_t)f->width, has_prefix ? 2 : 0);
  uint32_t filled = flags & HC_BINARY_ZERO_PAD && room ? room : 1;
  uint32_t least = (int32_t)f->limit < 0 ? filled : f->limit;
  uint32_t significant = number ? 64 - (uint32_t)__builtin_clzll(number) : 0;

  f->open = true;
  f->is_binary = true;
  f->content = number;
  f->limit = significant > least ? significant : least;
  if (f->width > 0)
    f->width = (int32_t)shortfall(room, f->limit);
  if (has_prefix)
    f->prefix = '0' | (flags & HC_BINARY_UPPER ? 'B' : 'b') << 8;
}

// 0 once the body has ended. Byte by byte, so that nothing past its end is ever read.
static inline uint8_t next_body_byte(field *f, bool takes) {
  uint8_t marker = takes ? (uint8_t)f->prefix : 0;
  f->prefix >>= takes ? 8 : 0;
  takes = takes && !marker && f->limit;
  uint8_t byte = byte_at(f->content, takes && !f->is_binary);
  if (!takes)
    return marker;
  --f->limit;
  if (f->is_binary)
    return '0' + (f->limit < 64 && f->content >> f->limit % 64 & 1);
  ++f->content;
  f->limit = byte ? f->limit : 0;
  return byte;
}

// Closes the field with its 0.
static inline uint8_t next_field_byte(field *f, bool takes) {
  uint8_t byte = next_body_byte(f, takes && f->width <= 0);
  if (takes && f->width) {
    f->width += f->width < 0 ? 1 : -1;
    byte = byte ? byte : ' ';
  }
  if (takes && !byte) {
    f->open = false;
    f->limit = NO_LIMIT;
  }
  return byte;
}

typedef struct partial_word {
  uint64_t bytes;
  uint32_t bits;
} partial_word;

// Until the word is full or the field has closed.
static inline void fill_word(partial_word *word, field *f, bool fills) {
  fills = fills && f->open;
  do {
    uint8_t byte = next_field_byte(f, fills);
    word->bytes |= (uint64_t)byte << word->bits % 64;
    word->bits += byte ? 8 : 0;
    fills = byte && word->bits < 64;
  } while (any_lane(fills));
}

// Appends an open field, up to its NUL. Each call holds the code of a round trip.
static inline void append_field(message *m, field *f, bool takes) {
  do {
    partial_word word = {0, 0};
    takes = takes && f->open;
    fill_word(&word, f, takes);
    append_word(m, word.bytes, takes);
  } while (any_lane(takes && f->open));
}

#endif
