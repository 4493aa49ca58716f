// Reads one conversion of a format, and says which arguments suit it. The pass reads constant
// formats with this and the device reads the others, so the two cannot disagree.
#ifndef HCPRINTF_DEVICE_CONVERSION_H
#define HCPRINTF_DEVICE_CONVERSION_H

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

enum {
  HC_FLAG_LEFT = 1,
  HC_FLAG_SIGN = 2,
  HC_FLAG_SPACE = 4,
  HC_FLAG_ALTERNATE = 8,
  HC_FLAG_ZERO = 16,
  HC_FLAG_GROUP = 32,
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

static inline hc_amount hc_read_amount(const char **at, bool *overflows) {
  hc_amount amount;
  amount.is_star = hc_skip(at, '*');
  amount.value = amount.is_star ? hc_read_position(at, overflows) : hc_read_number(at, overflows);
  return amount;
}

static inline uint32_t hc_flag_of(char c) {
  switch (c) {
  case '-': return HC_FLAG_LEFT;
  case '+': return HC_FLAG_SIGN;
  case ' ': return HC_FLAG_SPACE;
  case '#': return HC_FLAG_ALTERNATE;
  case '0': return HC_FLAG_ZERO;
  case '\'': return HC_FLAG_GROUP;
  default: return 0;
  }
}

static inline uint32_t hc_read_length(const char **at, bool is_vector) {
  if (hc_skip(at, 'h')) {
    if (hc_skip(at, 'h'))
      return 8;
    return is_vector && hc_skip(at, 'l') ? 32 : 16;
  }
  if (hc_skip(at, 'l')) {
    hc_skip(at, 'l');
    return 64;
  }
  char c = **at;
  bool is_long = c == 'j' || c == 'z' || c == 't' || c == 'L';
  *at += is_long;
  return is_long ? 64 : 32;
}

static inline hc_class hc_class_of(char letter) {
  switch (letter) {
  case 'd':
  case 'i': return HC_CLASS_SIGNED;
  case 'o':
  case 'u':
  case 'x':
  case 'X': return HC_CLASS_UNSIGNED;
  case 'a':
  case 'A':
  case 'e':
  case 'E':
  case 'f':
  case 'F':
  case 'g':
  case 'G': return HC_CLASS_FLOAT;
  case 'b':
  case 'B': return HC_CLASS_BINARY;
  case 'c': return HC_CLASS_CHARACTER;
  case 'p': return HC_CLASS_POINTER;
  case 's': return HC_CLASS_STRING;
  case 'S': return HC_CLASS_WIDE_STRING;
  case 'n': return HC_CLASS_WRITE_BACK;
  case 'm': return HC_CLASS_ERRNO;
  default: return HC_CLASS_INVALID;
  }
}

// `percent` points at the conversion's `%`. Never reads past the format's NUL.
static inline hc_conversion hc_read_conversion(const char *percent) {
  hc_conversion c;
  const char *at = percent + 1;
  c.overflows = false;
  c.position = hc_read_position(&at, &c.overflows);
  for (c.flags = 0; hc_flag_of(*at); ++at)
    c.flags |= hc_flag_of(*at);
  c.width = hc_read_amount(&at, &c.overflows);
  c.precision.value = -1;
  c.precision.is_star = false;
  if (hc_skip(&at, '.')) {
    c.precision = hc_read_amount(&at, &c.overflows);
    if (!c.precision.is_star && c.precision.value < 0)
      c.precision.value = 0;
  }
  c.vector_size = -1;
  if (at[0] == 'v' && at[1] >= '0' && at[1] <= '9') {
    ++at;
    c.vector_size = hc_read_number(&at, &c.overflows);
  }
  c.length = at;
  c.bits = hc_read_length(&at, c.vector_size >= 0);
  c.letter = at;
  c.kind = at == percent + 1 && *at == '%' ? HC_CLASS_PERCENT : hc_class_of(*at);
  if (c.kind == HC_CLASS_STRING && c.bits == 64)
    c.kind = HC_CLASS_WIDE_STRING;
  return c;
}

static inline bool hc_is_integer(hc_type type) {
  return type >= HC_TYPE_INT8 && type <= HC_TYPE_INT64;
}

// Whether a conversion of this class and length can print the argument. A `*` is a signed 32.
static inline bool hc_fits(hc_class kind, uint32_t bits, hc_type type) {
  if (type == HC_TYPE_ZERO)
    return true;
  bool is_pointer = type == HC_TYPE_POINTER || type == HC_TYPE_NEAR_POINTER;
  if (kind == HC_CLASS_STRING)
    return is_pointer;
  if (type == HC_TYPE_WORD)
    return true;
  if (kind == HC_CLASS_FLOAT)
    return type == HC_TYPE_FLOAT;
  if (kind == HC_CLASS_POINTER)
    return is_pointer || type == HC_TYPE_INT64;
  return hc_is_integer(type) || (is_pointer && bits == 64);
}

#endif
