// The arguments of a print whose format is known only at run time. Only their values differ
// between lanes: where each one is, and its type, follow from the format.
#ifndef HCPRINTF_DEVICE_ARGUMENTS_H
#define HCPRINTF_DEVICE_ARGUMENTS_H

#include "device/wave.h"
#include "format/types.h"

enum { MAX_VA_LIST_POSITION = 64 };

// Either an array of words with their types: integers sign-extended, floats as double, strings flat.
// Or a va_list, which has no types and no end. A cell is 32 bits, and a value takes one or two.
typedef struct arguments {
  bool is_va_list;
  const uint32_t *cells;
  const CONSTANT uint8_t *types; // An hc_type each.
  uint32_t count;                // Of the arguments that a position can name.
  uint32_t next; // The cell of the argument that a conversion with no position takes.
  uint64_t wide; // In a va_list, which of the first `count` take two cells.
  bool is_lost;  // A conversion of unknown size has hidden the rest of a va_list.
} arguments;

typedef struct argument {
  hc_type type;
  uint32_t cell;
} argument;

// The part from `first` on. All lanes of a call pass the same types and counts.
static inline arguments argument_array(const uint32_t *cells, const CONSTANT uint8_t *types,
                                       uint32_t first, uint32_t count) {
  return (arguments){
      .cells = cells + 2 * (uint64_t)first, .types = types + first, .count = uniform32(count)};
}

// What a va_list must hold for the conversion.
static inline hc_type expected_type(const hc_conversion *c) {
  if (c->kind == HC_CLASS_STRING || c->kind == HC_CLASS_WIDE_STRING ||
      c->kind == HC_CLASS_POINTER || c->kind == HC_CLASS_WRITE_BACK)
    return c->vector_size < 0 ? HC_TYPE_POINTER : HC_TYPE_OTHER;
  if (c->bits == HC_UNKNOWN_LENGTH || c->may_be_narrow || c->vector_size >= 0)
    return HC_TYPE_OTHER;
  if (c->kind == HC_CLASS_FLOAT)
    return HC_TYPE_FLOAT;
  return c->bits == 64 && c->kind != HC_CLASS_CHARACTER ? HC_TYPE_INT64 : HC_TYPE_INT32;
}

static inline uint64_t bit_of(int32_t position) {
  return position > 0 && position <= MAX_VA_LIST_POSITION ? UINT64_C(1) << (position - 1) : 0;
}

// A position can be found in a va_list only if the format gives the size of all before it.
static inline arguments survey_va_list(const uint32_t *cells, const char *format) {
  uint64_t named = 0;
  uint64_t wide = 0;
  for (hc_cursor in = hc_cursor_at(format); hc_seek_percent(&in);) {
    hc_conversion c = hc_read_conversion(in.at);
    hc_type type = hc_takes_value(&c) ? expected_type(&c) : HC_TYPE_OTHER;
    uint64_t value = type == HC_TYPE_OTHER ? 0 : bit_of(c.position);
    named |= value | (c.width.is_star ? bit_of(c.width.value) : 0) |
             (c.precision.is_star ? bit_of(c.precision.value) : 0);
    wide |= type == HC_TYPE_INT32 ? 0 : value;
    in = hc_cursor_at(hc_end_of(&c));
  }
  uint32_t count = ~named ? (uint32_t)__builtin_ctzll(~named) : MAX_VA_LIST_POSITION;
  return (arguments){.is_va_list = true, .cells = cells, .count = count, .wide = wide};
}

static inline argument take_from_array(arguments *list, int32_t position) {
  uint32_t index = position > 0 ? (uint32_t)position - 1 : list->next / 2;
  list->next += position > 0 ? 0 : 2;
  return (argument){index < list->count ? uniform32(list->types[index]) : HC_TYPE_NONE, 2 * index};
}

static inline argument take_from_va_list(arguments *list, int32_t position, hc_type expected) {
  if (position > 0) {
    uint32_t wide_before = (uint32_t)__builtin_popcountll(list->wide & (bit_of(position) - 1));
    return (argument){(uint32_t)position <= list->count ? expected : HC_TYPE_NONE,
                      (uint32_t)position - 1 + wide_before};
  }
  argument taken = {list->is_lost ? HC_TYPE_NONE : expected, list->next};
  list->next += expected == HC_TYPE_INT32 ? 1 : 2;
  list->is_lost |= expected == HC_TYPE_OTHER;
  return taken;
}

// `position` is below 1 for the next argument.
static inline argument take_argument(arguments *list, int32_t position, hc_type expected) {
  return list->is_va_list ? take_from_va_list(list, position, expected)
                          : take_from_array(list, position);
}

static inline int32_t read_star(const arguments *list, argument star) {
  return (int32_t)list->cells[star.cell];
}

// The word that stands for the argument in a conversion of this class.
static inline uint64_t read_value(const arguments *list, argument taken, hc_class kind) {
  uint32_t low = list->cells[taken.cell];
  if (taken.type < HC_TYPE_INT64 && kind == HC_CLASS_SIGNED)
    return (uint64_t)(int32_t)low;
  if (taken.type < HC_TYPE_INT64)
    return taken.type == HC_TYPE_INT8    ? (uint8_t)low
           : taken.type == HC_TYPE_INT16 ? (uint16_t)low
                                         : low;
  uint64_t word = low | (uint64_t)list->cells[taken.cell + 1] << 32;
  if (taken.type == HC_TYPE_NEAR_POINTER && kind != HC_CLASS_STRING)
    return word ? low : UINT32_MAX; // Undoes the cast to flat.
  return word;
}

#endif
