// The types of arguments, and which of them suit a conversion. The device uses this too.
#ifndef HCPRINTF_FORMAT_TYPES_H
#define HCPRINTF_FORMAT_TYPES_H

#include "conversion.h"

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
  HC_TYPE_DOUBLE_BITS,  // Such a word that the frontend made from a double.
  HC_TYPE_OTHER,
} hc_type;

static inline bool hc_is_integer(hc_type type) {
  return type >= HC_TYPE_INT8 && type <= HC_TYPE_INT64;
}

// Whether a conversion of this class and length can print the argument. A `*` is a signed 32.
static inline bool hc_fits(hc_class kind, uint32_t bits, hc_type type) {
  const uint32_t pointers = 1 << HC_TYPE_POINTER | 1 << HC_TYPE_NEAR_POINTER;
  const uint32_t integers =
      1 << HC_TYPE_INT8 | 1 << HC_TYPE_INT16 | 1 << HC_TYPE_INT32 | 1 << HC_TYPE_INT64;
  const uint32_t words = 1 << HC_TYPE_WORD | 1 << HC_TYPE_ZERO;
  uint32_t types = integers | words;
  if (kind == HC_CLASS_FLOAT)
    types = 1 << HC_TYPE_FLOAT | 1 << HC_TYPE_DOUBLE_BITS | words;
  else if (kind == HC_CLASS_POINTER)
    types = pointers | 1 << HC_TYPE_INT64 | words;
  else if (kind == HC_CLASS_STRING)
    types = pointers | 1 << HC_TYPE_ZERO;
  else if (bits == 64 && kind != HC_CLASS_CHARACTER)
    types |= pointers | 1 << HC_TYPE_DOUBLE_BITS;
  return types >> type & 1;
}

#endif
