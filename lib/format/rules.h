// The rules of a conversion: which arguments it takes, whether it can print them, and what the host
// is sent in its place. The planner follows them for a constant format, and the device for others.
#ifndef HCPRINTF_FORMAT_RULES_H
#define HCPRINTF_FORMAT_RULES_H

#include "device/program.h"
#include "format/conversion.h"

typedef enum hc_type {
  HC_TYPE_NONE,  // There are no more arguments.
  HC_TYPE_INT,   // Up to 32 bits.
  HC_TYPE_INT64, // Up to 64.
  HC_TYPE_FLOAT,
  HC_TYPE_POINTER,
  HC_TYPE_NEAR_POINTER, // 32 bits, into LDS or scratch.
  HC_TYPE_WORD,         // 64 bits whose type the frontend has erased.
  HC_TYPE_ZERO,         // Such a word that is 0, and so may be a null string too.
  HC_TYPE_DOUBLE_BITS,  // Such a word that the frontend made from a double.
  HC_TYPE_OTHER,
} hc_type;

enum { HC_LONGEST_VECTOR = 16, HC_LAST_VA_LIST_POSITION = 64 };

typedef struct hc_argument {
  hc_type type;         // For a vector, that of its elements.
  uint32_t bits;        // Of an integer, and otherwise 64.
  uint32_t vector_size; // 0 for a scalar.
  uint32_t place;       // For the planner its index, and for the device its offset in bytes.
} hc_argument;

// A va_list has no table and no end, so there the format must tell each argument's type and place.
typedef struct hc_arguments {
  const hc_argument *table;
  uint32_t count; // Of the arguments that a position can name.
  uint32_t next;  // For a conversion with no position: an index, or in a va_list a place.
  // Not bools, which would leave padding that a GPU copies through scratch.
  uint32_t is_va_list;
  uint32_t is_lost; // A conversion of unknown size has hidden the rest of a va_list.
  uint64_t wide;    // In a va_list, which of the first `count` take eight bytes and not four.
} hc_arguments;

// What a va_list must hold for the conversion.
static inline hc_type hc_expected_type(const hc_conversion *c) {
  if (c->vector_size >= 0)
    return HC_TYPE_OTHER;
  if (hc_class_is_among(c->kind, HC_CLASS(STRING) | HC_CLASS(WIDE_STRING) | HC_CLASS(POINTER) |
                                     HC_CLASS(WRITE_BACK)))
    return HC_TYPE_POINTER;
  if (c->bits == HC_UNKNOWN_LENGTH || c->may_be_narrow)
    return HC_TYPE_OTHER;
  if (c->kind == HC_CLASS_FLOAT)
    return HC_TYPE_FLOAT;
  return c->bits == 64 && c->kind != HC_CLASS_CHARACTER ? HC_TYPE_INT64 : HC_TYPE_INT;
}

static inline uint64_t hc_bit_of(int32_t position) {
  return position > 0 && position <= HC_LAST_VA_LIST_POSITION ? UINT64_C(1) << (position - 1) : 0;
}

static inline hc_argument hc_take_from_va_list(hc_arguments *list, int32_t position, hc_type type) {
  uint32_t bits = type == HC_TYPE_INT ? 32 : 64;
  if (position > 0) {
    int wide_before = __builtin_popcountll(list->wide & (hc_bit_of(position) - 1));
    return (hc_argument){(uint32_t)position <= list->count ? type : HC_TYPE_NONE, bits, 0,
                         4 * ((uint32_t)position - 1 + (uint32_t)wide_before)};
  }
  hc_argument taken = {list->is_lost ? HC_TYPE_NONE : type, bits, 0, list->next};
  list->next += bits / 8;
  list->is_lost |= type == HC_TYPE_OTHER;
  return taken;
}

// `position` is below 1 for the next argument.
static inline hc_argument hc_take(hc_arguments *list, int32_t position, hc_type expected) {
  if (list->is_va_list)
    return hc_take_from_va_list(list, position, expected);
  uint32_t index = position > 0 ? (uint32_t)position - 1 : list->next++;
  if (index >= list->count)
    return (hc_argument){HC_TYPE_NONE, 0, 0, index};
  const hc_argument *given = &list->table[index];
  return (hc_argument){HC_UNIFORM(given->type), HC_UNIFORM(given->bits),
                       HC_UNIFORM(given->vector_size), HC_UNIFORM(given->place)};
}

// Whether a conversion of this class and length can print the type.
static inline bool hc_fits(hc_class kind, uint32_t bits, hc_type type) {
  enum {
    WORDS = 1 << HC_TYPE_WORD | 1 << HC_TYPE_ZERO,
    INTS = 1 << HC_TYPE_INT | 1 << HC_TYPE_INT64 | WORDS,
    POINTERS = 1 << HC_TYPE_POINTER | 1 << HC_TYPE_NEAR_POINTER,
    LONGS = INTS | POINTERS | 1 << HC_TYPE_DOUBLE_BITS,
    FLOATS = 1 << HC_TYPE_FLOAT | 1 << HC_TYPE_DOUBLE_BITS | WORDS,
    ADDRESSES = POINTERS | 1 << HC_TYPE_INT64 | WORDS,
    STRINGS = POINTERS | 1 << HC_TYPE_ZERO,
  };
  static const uint32_t types[HC_CLASS_ERRNO + 1][2] = {
      [HC_CLASS_SIGNED] = {INTS, LONGS},   [HC_CLASS_UNSIGNED] = {INTS, LONGS},
      [HC_CLASS_BINARY] = {INTS, LONGS},   [HC_CLASS_CHARACTER] = {INTS, INTS},
      [HC_CLASS_FLOAT] = {FLOATS, FLOATS}, [HC_CLASS_POINTER] = {ADDRESSES, ADDRESSES},
      [HC_CLASS_STRING] = {STRINGS}};
  return types[kind][bits / 64] >> type & 1;
}

// A faulty conversion prints as its own text.
typedef enum hc_fault {
  HC_FAULT_NONE,
  HC_FAULT_INVALID,
  HC_FAULT_ERRNO,
  HC_FAULT_LENGTH,
  HC_FAULT_WIDE_STRING,
  HC_FAULT_OVERFLOW,
  HC_FAULT_VECTOR,
  // The argument is missing, or does not fit.
  HC_FAULT_WIDTH,
  HC_FAULT_PRECISION,
  HC_FAULT_VALUE,
} hc_fault;

// A conversion, and the arguments that it has taken.
typedef struct hc_directive {
  hc_conversion conversion;
  hc_argument width, precision; // Only for stars.
  hc_argument value;
} hc_directive;

static inline bool hc_sends_nothing(const hc_conversion *c) {
  return hc_class_is_among(c->kind, HC_CLASS(PERCENT) | HC_CLASS(WRITE_BACK));
}

static inline bool hc_suits_star(hc_amount amount, hc_argument given) {
  return !amount.is_star || (!given.vector_size && hc_fits(HC_CLASS_SIGNED, 32, given.type));
}

static inline hc_fault hc_find_fault(const hc_directive *d) {
  const uint32_t vector_sizes = 1 << 2 | 1 << 3 | 1 << 4 | 1 << 8 | 1 << HC_LONGEST_VECTOR;
  const hc_conversion *c = &d->conversion;
  uint32_t size = c->vector_size < 0 ? 0 : (uint32_t)c->vector_size;
  if (hc_sends_nothing(c))
    return HC_FAULT_NONE;
  if (!hc_takes_value(c))
    return c->kind == HC_CLASS_ERRNO ? HC_FAULT_ERRNO : HC_FAULT_INVALID;
  if (c->bits == HC_UNKNOWN_LENGTH)
    return HC_FAULT_LENGTH;
  if (c->kind == HC_CLASS_WIDE_STRING)
    return HC_FAULT_WIDE_STRING;
  if (c->overflows)
    return HC_FAULT_OVERFLOW;
  if (c->vector_size >= 0 &&
      (size > HC_LONGEST_VECTOR || !(vector_sizes >> size & 1) || c->kind == HC_CLASS_STRING))
    return HC_FAULT_VECTOR;
  if (!hc_suits_star(c->width, d->width))
    return HC_FAULT_WIDTH;
  if (!hc_suits_star(c->precision, d->precision))
    return HC_FAULT_PRECISION;
  // Clang folds a vector of zeros to one word.
  bool has_size = d->value.vector_size == size || d->value.type == HC_TYPE_ZERO;
  return has_size && hc_fits(c->kind, c->bits, d->value.type) ? HC_FAULT_NONE : HC_FAULT_VALUE;
}

// Takes every argument before any is checked, so that a fault does not shift the later ones.
static inline hc_directive hc_read_directive(const char *percent, hc_arguments *list,
                                             uint32_t long_bits) {
  hc_directive d = {.conversion = hc_read_conversion(percent, long_bits)};
  const hc_conversion *c = &d.conversion;
  if (c->width.is_star)
    d.width = hc_take(list, c->width.value, HC_TYPE_INT);
  if (c->precision.is_star)
    d.precision = hc_take(list, c->precision.value, HC_TYPE_INT);
  if (hc_takes_value(c))
    d.value = hc_take(list, c->position, hc_expected_type(c));
  return d;
}

// An argument's value, given sign-extended, as the conversion takes it.
static inline uint64_t hc_extend(uint64_t value, hc_argument given, const hc_conversion *c) {
  uint32_t bits = c->kind == HC_CLASS_BINARY && c->bits < given.bits ? c->bits : given.bits;
  return c->kind == HC_CLASS_SIGNED ? value : value & UINT64_MAX >> (64 - bits);
}

// A sound conversion sends up to three operands for each element: width, precision and value.

// A field is cut and padded on the device, and sent as a string. Older hosts step over a string by
// the count printed, so only a plain %s is right on all.
static inline bool hc_is_field(const hc_conversion *c) {
  return hc_class_is_among(c->kind, HC_CLASS(STRING) | HC_CLASS(BINARY));
}

// A number of more than two digits might not fit the spelling, so it goes as a star too.
static inline bool hc_is_sent_as_star(hc_amount amount) {
  return amount.is_star || amount.value > 99;
}

static inline hc_operand_kind hc_amount_kind(const hc_conversion *c, hc_amount amount,
                                             hc_operand_kind in_field) {
  if (hc_is_field(c))
    return amount.is_star || amount.value >= 0 ? in_field : HC_OPERAND_NONE;
  return hc_is_sent_as_star(amount) ? HC_OPERAND_WORD : HC_OPERAND_NONE;
}

static inline hc_operand_kind hc_width_kind(const hc_conversion *c) {
  return hc_amount_kind(c, c->width,
                        c->flags & HC_FLAG_LEFT ? HC_OPERAND_LEFT_WIDTH : HC_OPERAND_WIDTH);
}

static inline hc_operand_kind hc_precision_kind(const hc_conversion *c) {
  return hc_amount_kind(c, c->precision, HC_OPERAND_PRECISION);
}

static inline hc_operand_kind hc_value_kind(const hc_conversion *c) {
  if (c->kind != HC_CLASS_BINARY)
    return c->kind == HC_CLASS_STRING ? HC_OPERAND_STRING : HC_OPERAND_WORD;
  return HC_OPERAND_BINARY | (c->flags & HC_FLAG_ALTERNATE ? HC_BINARY_ALTERNATE : 0) |
         (c->flags & HC_FLAG_ZERO ? HC_BINARY_ZERO_PAD : 0) |
         (c->host_letter == 'B' ? HC_BINARY_UPPER : 0);
}

// Up to 16 characters, the first in the low byte. On a GPU an array would be in scratch.
typedef unsigned __int128 hc_spelling;

static inline uint64_t hc_prepend(uint32_t character, uint64_t rest) {
  return rest << 8 | character;
}

static inline uint64_t hc_prepend_amount(hc_amount amount, uint64_t rest) {
  if (hc_is_sent_as_star(amount))
    return hc_prepend('*', rest);
  for (int32_t left = amount.value; left >= 0; left = left < 10 ? -1 : left / 10)
    rest = hc_prepend('0' + (uint32_t)left % 10, rest);
  return rest;
}

// The length modifier that means the same on every host: `l` has 32 bits on Windows.
static inline uint64_t hc_prepend_length(const hc_conversion *c, uint64_t rest) {
  if (c->kind == HC_CLASS_CHARACTER && c->bits == 64)
    return hc_prepend('l', rest);
  if (c->bits == 32 || !hc_class_is_among(c->kind, HC_CLASS(SIGNED) | HC_CLASS(UNSIGNED)))
    return rest;
  return hc_prepend(c->bits == 64 ? 'j' : 'h', c->bits == 8 ? hc_prepend('h', rest) : rest);
}

// What the host gets for a sound conversion, or for one element of it: no position, no vector
// size, and no flag or length that a host might lack.
static inline hc_spelling hc_spell(const hc_conversion *c) {
  if (hc_sends_nothing(c))
    return c->kind == HC_CLASS_PERCENT ? hc_prepend('%', '%') : 0;
  if (hc_is_field(c))
    return hc_prepend('%', 's');
  uint64_t tail = hc_prepend_length(c, (uint8_t)c->host_letter);
  if (c->precision.is_star || c->precision.value >= 0)
    tail = hc_prepend('.', hc_prepend_amount(c->precision, tail));
  hc_spelling spelled = hc_prepend_amount(c->width, tail);
  for (uint32_t flags = c->flags; flags; flags &= flags - 1)
    spelled = spelled << 8 | (uint32_t)(' ' + __builtin_ctz(flags));
  return spelled << 8 | '%';
}

#endif
