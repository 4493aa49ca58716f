// The arguments of a print whose format is known only at run time.
#ifndef HCPRINTF_DEVICE_ARGUMENTS_H
#define HCPRINTF_DEVICE_ARGUMENTS_H

#include "conversion.h"
#include "wave.h"

// With `types`, an array of words: integers sign-extended, floats as double, strings flat.
// Without, a va_list, which has no end and on AMDGPU aligns everything to 4 bytes.
typedef struct arguments {
  const uint32_t *values;
  const CONSTANT uint8_t *types; // An hc_type each, and then HC_TYPE_NONE.
} arguments;

// Steps over the next argument, if it is there and it fits.
static inline bool check_argument(arguments *list, hc_class kind, uint32_t bits) {
  if (!list->types)
    return true;
  hc_type type = *list->types;
  list->types += type != HC_TYPE_NONE;
  return hc_fits(kind, bits, type);
}

static inline hc_type promoted_type(hc_class kind, uint32_t bits) {
  bool is_word = kind == HC_CLASS_FLOAT || kind == HC_CLASS_POINTER || kind == HC_CLASS_STRING;
  return is_word || (bits == 64 && kind != HC_CLASS_CHARACTER) ? HC_TYPE_WORD : HC_TYPE_INT32;
}

static inline uint64_t take_argument(arguments *list, hc_class kind, uint32_t bits) {
  hc_type type = list->types ? *list->types++ : promoted_type(kind, bits);
  uint64_t value = *list->values++;
  if (list->types || type == HC_TYPE_WORD)
    value |= (uint64_t)*list->values++ << 32;
  if (type == HC_TYPE_NEAR_POINTER && kind != HC_CLASS_STRING)
    return value ? (uint32_t)value : UINT32_MAX; // Undoes the cast to flat.
  if (kind == HC_CLASS_SIGNED || type >= HC_TYPE_INT64)
    return value;
  return value & (UINT32_MAX >> (32 - (8 << (type - HC_TYPE_INT8))));
}

#endif
