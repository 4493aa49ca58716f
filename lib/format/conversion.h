// Reads one conversion of a format, and says which arguments suit it. The pass reads constant
// formats with this and the device reads the others, so the two cannot disagree.
#ifndef HCPRINTF_FORMAT_CONVERSION_H
#define HCPRINTF_FORMAT_CONVERSION_H

#include <stdbool.h>
#include <stdint.h>

typedef enum hc_class {
  HC_CLASS_INVALID,
  HC_CLASS_PERCENT,
  HC_CLASS_SIGNED,
  HC_CLASS_UNSIGNED,
  HC_CLASS_CHARACTER,
  HC_CLASS_FLOAT,
  HC_CLASS_POINTER,
  HC_CLASS_STRING,
  HC_CLASS_BINARY,
  HC_CLASS_WRITE_BACK,  // %n
  HC_CLASS_WIDE_STRING, // %ls, %S
  HC_CLASS_ERRNO,       // %m
} hc_class;

// Sets of characters are bits, since on a GPU a switch costs far more than a shift.
#define HC_FLAG(character) (1 << ((character) - ' '))
#define HC_LETTER(character) (UINT64_C(1) << ((character) - '@'))
#define HC_EITHER_CASE(upper) (HC_LETTER(upper) | HC_LETTER((upper) - 'A' + 'a'))

enum {
  HC_FLAG_LEFT = HC_FLAG('-'),
  HC_FLAG_SIGN = HC_FLAG('+'),
  HC_FLAG_SPACE = HC_FLAG(' '),
  HC_FLAG_ALTERNATE = HC_FLAG('#'),
  HC_FLAG_ZERO = HC_FLAG('0'),
  HC_FLAG_GROUP = HC_FLAG('\''),
  HC_ALL_FLAGS = HC_FLAG_LEFT | HC_FLAG_SIGN | HC_FLAG_SPACE | HC_FLAG_ALTERNATE | HC_FLAG_ZERO |
                 HC_FLAG_GROUP,
};

// A width or a precision.
typedef struct hc_amount {
  int32_t value; // As written, or -1 for none. For a star: the position it names, or -1.
  bool is_star;
} hc_amount;

typedef struct hc_conversion {
  hc_class kind;
  uint32_t flags;
  int32_t position; // The n of `%n$`, or -1.
  hc_amount width;
  hc_amount precision;
  int32_t vector_size; // The n of OpenCL's `vn`, or -1.
  uint32_t bits;       // Of the integer that the length modifier names.
  bool overflows;      // A number in it is beyond an int.
  const char *length;  // Where the length modifier is, or would be.
  const char *letter;  // The last character. For an unfinished conversion, the format's NUL.
} hc_conversion;

// The type of an argument.
typedef enum hc_type {
  HC_TYPE_NONE, // There are no more arguments.
  HC_TYPE_INT8,
  HC_TYPE_INT16,
  HC_TYPE_INT32,
  HC_TYPE_INT64,
  HC_TYPE_FLOAT,
  HC_TYPE_POINTER,
  HC_TYPE_NEAR_POINTER, // 32 bits, into LDS or scratch.
  HC_TYPE_WORD,         // 64 bits whose type the frontend has erased.
  HC_TYPE_ZERO,         // Such a word that is 0, and so may be a null string too.
  HC_TYPE_OTHER,
} hc_type;

static inline bool hc_skip(const char **at, char wanted) {
  bool found = **at == wanted;
  *at += found;
  return found;
}

// -1 where there is no digit.
static inline int32_t hc_read_number(const char **at, bool *overflows) {
  int32_t number = -1;
  for (; **at >= '0' && **at <= '9'; ++*at) {
    uint64_t longer = (number < 0 ? 0 : (uint64_t)number * 10) + (uint64_t)(**at - '0');
    *overflows |= longer > INT32_MAX;
    number = longer > INT32_MAX ? INT32_MAX : (int32_t)longer;
  }
  return number;
}

static inline int32_t hc_read_position(const char **at, bool *overflows) {
  const char *after = *at;
  int32_t position = hc_read_number(&after, overflows);
  if (position < 1 || !hc_skip(&after, '$'))
    return -1;
  *at = after;
  return position;
}

static inline hc_amount hc_read_amount(const char **at, bool *overflows, bool extended) {
  hc_amount amount = {-1, hc_skip(at, '*')};
  if (!amount.is_star)
    amount.value = hc_read_number(at, overflows);
  else if (extended)
    amount.value = hc_read_position(at, overflows);
  return amount;
}

static inline uint32_t hc_flag_of(char c) {
  uint32_t index = (uint32_t)c - ' ';
  return index < 32 ? 1U << index & HC_ALL_FLAGS : 0;
}

static inline bool hc_is_among(char c, uint64_t letters) {
  uint32_t index = (uint32_t)c - '@';
  return index < 64 && letters >> index % 64 & 1;
}

static inline uint32_t hc_read_length(const char **at, bool is_vector) {
  char first = **at;
  bool is_long =
      hc_is_among(first, HC_EITHER_CASE('L') | HC_LETTER('j') | HC_LETTER('t') | HC_LETTER('z'));
  *at += is_long || first == 'h';
  bool is_doubled = **at == first && (first == 'h' || first == 'l');
  *at += is_doubled;
  if (first != 'h')
    return is_long ? 64 : 32;
  if (is_doubled)
    return 8;
  return is_vector && hc_skip(at, 'l') ? 32 : 16;
}

static inline hc_class hc_class_of(char c) {
  const uint64_t floats =
      HC_EITHER_CASE('A') | HC_EITHER_CASE('E') | HC_EITHER_CASE('F') | HC_EITHER_CASE('G');
  hc_class kind = hc_is_among(c, floats) ? HC_CLASS_FLOAT : HC_CLASS_INVALID;
  kind = hc_is_among(c, HC_LETTER('d') | HC_LETTER('i')) ? HC_CLASS_SIGNED : kind;
  kind = hc_is_among(c, HC_LETTER('o') | HC_LETTER('u') | HC_EITHER_CASE('X')) ? HC_CLASS_UNSIGNED
                                                                               : kind;
  kind = c == 'c' ? HC_CLASS_CHARACTER : kind;
  kind = c == 'p' ? HC_CLASS_POINTER : kind;
  return c == 's' ? HC_CLASS_STRING : kind;
}

static inline hc_class hc_extended_class_of(char c) {
  switch (c) {
  case 'b':
  case 'B': return HC_CLASS_BINARY;
  case 'S': return HC_CLASS_WIDE_STRING;
  case 'n': return HC_CLASS_WRITE_BACK;
  case 'm': return HC_CLASS_ERRNO;
  default: return hc_class_of(c);
  }
}

static inline hc_conversion hc_read_after_percent(const char *start, bool extended) {
  hc_conversion c = {.position = -1, .precision.value = -1, .vector_size = -1};
  const char *at = start;
  if (extended)
    c.position = hc_read_position(&at, &c.overflows);
  for (uint32_t flag; (flag = hc_flag_of(*at)); ++at)
    c.flags |= flag;
  c.width = hc_read_amount(&at, &c.overflows, extended);
  if (hc_skip(&at, '.')) {
    c.precision = hc_read_amount(&at, &c.overflows, extended);
    if (!c.precision.is_star && c.precision.value < 0)
      c.precision.value = 0;
  }
  if (extended && at[0] == 'v' && at[1] >= '0' && at[1] <= '9') {
    ++at;
    c.vector_size = hc_read_number(&at, &c.overflows);
  }
  c.length = at;
  c.bits = hc_read_length(&at, c.vector_size >= 0);
  c.letter = at;
  c.kind = extended ? hc_extended_class_of(*at) : hc_class_of(*at);
  c.kind = at == start && *at == '%' ? HC_CLASS_PERCENT : c.kind;
  c.kind = c.kind == HC_CLASS_STRING && c.bits == 64 ? HC_CLASS_WIDE_STRING : c.kind;
  return c;
}

// `percent` points at the conversion's `%`. Never reads past the format's NUL.
static inline hc_conversion hc_read_conversion(const char *percent) {
  return hc_read_after_percent(percent + 1, true);
}

// For the device. Positions, vectors and the letters that the host lacks are all invalid.
static inline hc_conversion hc_read_plain_conversion(const char *after_percent) {
  return hc_read_after_percent(after_percent, false);
}

static inline bool hc_is_integer(hc_type type) {
  return type >= HC_TYPE_INT8 && type <= HC_TYPE_INT64;
}

// Whether a conversion of this class and length can print the argument. A `*` is a signed 32.
static inline bool hc_fits(hc_class kind, uint32_t bits, hc_type type) {
  const uint32_t pointers = 1 << HC_TYPE_POINTER | 1 << HC_TYPE_NEAR_POINTER;
  const uint32_t integers =
      1 << HC_TYPE_INT8 | 1 << HC_TYPE_INT16 | 1 << HC_TYPE_INT32 | 1 << HC_TYPE_INT64;
  uint32_t types = bits == 64 ? integers | pointers : integers;
  types = kind == HC_CLASS_FLOAT ? 1 << HC_TYPE_FLOAT : types;
  types = kind == HC_CLASS_POINTER ? pointers | 1 << HC_TYPE_INT64 : types;
  types = kind == HC_CLASS_STRING ? pointers : types | 1 << HC_TYPE_WORD;
  return (types | 1 << HC_TYPE_ZERO) >> type & 1;
}

#endif
