// What the host is sent in place of a conversion, as lib/format/render.c has it for a constant
// format: no position, no flag or length that a host might lack, and a plain %s for a field.
#ifndef HCPRINTF_DEVICE_SPELLING_H
#define HCPRINTF_DEVICE_SPELLING_H

#include "format/conversion.h"

// Up to 16 characters, the first in the low byte. An array would be in scratch.
typedef unsigned __int128 spelling;

// A field is cut and padded on the device, and sent as a string.
static inline bool is_field(const hc_conversion *c) {
  return c->kind == HC_CLASS_STRING || c->kind == HC_CLASS_BINARY;
}

// A number of more than two digits might not fit the spelling, so it goes as a star too.
static inline bool is_sent_as_star(hc_amount amount) { return amount.is_star || amount.value > 99; }

static inline uint64_t prepend(uint32_t character, uint64_t rest) { return rest << 8 | character; }

static inline uint64_t prepend_amount(hc_amount amount, uint64_t rest) {
  if (is_sent_as_star(amount))
    return prepend('*', rest);
  if (amount.value < 0)
    return rest;
  uint32_t left = (uint32_t)amount.value;
  do
    rest = prepend('0' + left % 10, rest);
  while (left /= 10);
  return rest;
}

// What follows the flags, which fits a word.
static inline uint64_t spell_from_width(const hc_conversion *c) {
  uint64_t s = (uint8_t)c->host_letter;
  char length = hc_host_length(c->kind, c->bits);
  if (length)
    s = prepend(length, c->bits == 8 ? prepend(length, s) : s);
  if (c->precision.is_star || c->precision.value >= 0)
    s = prepend('.', prepend_amount(c->precision, s));
  return prepend_amount(c->width, s);
}

static inline spelling spell_scalar(const hc_conversion *c) {
  spelling s = spell_from_width(c);
  for (uint32_t flags = c->flags; flags; flags &= flags - 1)
    s = s << 8 | (uint32_t)(' ' + __builtin_ctz(flags));
  return s << 8 | '%';
}

static inline spelling spell(const hc_conversion *c) {
  if (c->kind == HC_CLASS_PERCENT)
    return prepend('%', '%');
  if (c->kind == HC_CLASS_WRITE_BACK)
    return 0;
  return is_field(c) ? prepend('%', 's') : spell_scalar(c);
}

#endif
