// Turns a string or a binary number into the words of a string that is already cut and padded.
// Older hosts step over a string by the count printed, so only a plain %s is right on all.
#ifndef HCPRINTF_DEVICE_FIELD_H
#define HCPRINTF_DEVICE_FIELD_H

#include "program.h"

#include <hcprintf/abi.h>
#include <stdbool.h>

// Spaces, a prefix, the body, spaces, and a NUL.
typedef struct field {
  bool open;        // The NUL is still to come.
  uint32_t before;  // Spaces.
  uint32_t prefix;  // Up to two characters, the first in the low byte.
  uint32_t length;  // What is left of the body, at most: a string may end sooner.
  uint32_t width;   // Spaces follow the body until this many more bytes are out.
  uint64_t content; // The address of the string's next byte, or the number.
  bool is_binary;
} field;

static inline field no_field(void) {
  field f = {false, 0, 0, 0, 0, 0, false};
  return f;
}

static inline int32_t width_of(uint64_t layout) { return (int32_t)layout; }
static inline int32_t precision_of(uint64_t layout) { return (int32_t)(layout >> 32); }

static inline uint32_t shortfall(uint32_t wanted, uint32_t present) {
  return wanted > present ? wanted - present : 0;
}

static inline uint32_t bounded_length(const char *string, uint32_t bound) {
  uint32_t length = 0;
  while (length < bound && string[length])
    ++length;
  return length;
}

// A null string is an empty one, as on AMD's host.
static inline field string_field(uint64_t address, uint64_t layout) {
  field f = no_field();
  int32_t width = width_of(layout);
  f.open = true;
  f.content = address;
  if (address)
    f.length = precision_of(layout) < 0 ? UINT32_MAX : (uint32_t)precision_of(layout);
  if (width < 0) {
    f.width = 0U - (uint32_t)width;
  } else {
    uint32_t bound = f.length < (uint32_t)width ? f.length : (uint32_t)width;
    f.before = (uint32_t)width - bounded_length((const char *)address, bound);
  }
  return f;
}

static inline field binary_field(uint64_t number, uint64_t layout, uint32_t flags) {
  field f = no_field();
  int32_t width = width_of(layout);
  int32_t precision = precision_of(layout);
  bool has_prefix = number && flags & HC_BINARY_ALTERNATE;
  uint32_t room = shortfall(width < 0 ? 0 : (uint32_t)width, has_prefix ? 2 : 0);
  uint32_t digits = number ? 64 - (uint32_t)__builtin_clzll(number) : 0;
  uint32_t least = precision < 0 ? 1 : (uint32_t)precision;
  if (precision < 0 && flags & HC_BINARY_ZERO_PAD && room)
    least = room;

  f.open = true;
  f.is_binary = true;
  f.content = number;
  f.length = digits > least ? digits : least;
  f.before = shortfall(room, f.length);
  f.width = width < 0 ? 0U - (uint32_t)width : 0;
  if (has_prefix)
    f.prefix = '0' | (flags & HC_BINARY_UPPER ? 'B' : 'b') << 8;
  return f;
}

// 0 once the body has ended. Byte by byte, so that nothing past the end is ever read.
static inline uint8_t next_body_byte(field *f) {
  if (!f->length)
    return 0;
  --f->length;
  if (f->is_binary)
    return '0' + (f->length < 64 && f->content >> f->length & 1);
  uint8_t byte = *(const uint8_t *)f->content++;
  if (!byte)
    f->length = 0;
  return byte;
}

static inline uint8_t next_field_byte(field *f) {
  if (f->before) {
    --f->before;
    return ' ';
  }
  uint8_t byte = f->prefix ? (uint8_t)f->prefix : next_body_byte(f);
  f->prefix >>= 8;
  if (!f->width)
    return byte;
  --f->width;
  return byte ? byte : ' ';
}

static inline uint64_t next_field_word(field *f) {
  uint64_t word = 0;
#pragma clang loop unroll(disable)
  for (uint32_t shift = 0; shift < 8 * HC_WORD_BYTES && f->open; shift += 8) {
    uint8_t byte = next_field_byte(f);
    word |= (uint64_t)byte << shift;
    f->open = byte != 0;
  }
  return word;
}

#endif
