// What the planner is told of an argument, and what it makes of a conversion.
#ifndef HCPRINTF_FORMAT_ITEM_H
#define HCPRINTF_FORMAT_ITEM_H

#include "format/types.h"
#include "support/text.h"

typedef struct argument {
  hc_type type;          // For a vector, its elements'.
  uint32_t vector_size;  // 0 for a scalar.
  const char *type_name; // For messages.
  // An integer, a word or a null pointer whose value is known: `value`, sign-extended.
  bool is_constant;
  uint64_t value;
  // A pointer to known bytes: `string`, up to its NUL or the end of its object.
  bool is_string;
  span string;
  bool is_bounded; // The frontend gave the string a length. `string` is already cut to it.
} argument;

enum { NO_ARGUMENT = -1, WHOLE_ARGUMENT = -1 };

// A width or precision: an argument's value, or else `value`.
typedef struct amount {
  int32_t argument;
  int32_t value; // 0 for no width, -1 for no precision.
} amount;

typedef struct item {
  hc_class kind;
  int32_t argument;
  int32_t element; // Of a vector, or WHOLE_ARGUMENT.
  // A string or a binary number is laid out by the device, with these.
  amount width, precision;
  uint32_t flags;
  uint32_t bits;
  bool is_upper;
} item;

#endif
