// The arguments of a print whose format is known only at run time.
#ifndef HCPRINTF_DEVICE_ARGUMENTS_H
#define HCPRINTF_DEVICE_ARGUMENTS_H

#include "../format/types.h"
#include "wave.h"

// With `types`, an array of words: integers sign-extended, floats as double, strings flat.
// Without, a va_list, which has no end and on AMDGPU aligns everything to 4 bytes.
typedef struct arguments {
  const uint32_t *values;
  const CONSTANT uint8_t *types; // Uniform. An hc_type each, and then HC_TYPE_NONE.
  uint32_t next;                 // An index into `values`.
} arguments;

// In a va_list, the type is whatever the conversion expects.
static inline hc_type next_type(const arguments *list, hc_class kind, uint32_t bits) {
  if (list->types)
    return list->types[list->next / 2];
  if (kind == HC_CLASS_STRING)
    return HC_TYPE_POINTER;
  bool is_word = kind == HC_CLASS_FLOAT || kind == HC_CLASS_POINTER ||
                 (bits == 64 && kind != HC_CLASS_CHARACTER);
  return is_word ? HC_TYPE_WORD : HC_TYPE_INT32;
}

// For the lanes that take it, the word that the host should get for a conversion of this class.
static inline uint64_t take_argument(arguments *list, hc_type type, hc_class kind, bool takes) {
  bool is_wide = list->types || type != HC_TYPE_INT32;
  uint64_t value = 0;
  if (takes)
    value = list->values[list->next] | (uint64_t)list->values[list->next + is_wide] << 32;
  list->next += takes ? 1 + is_wide : 0;

  if (type == HC_TYPE_NEAR_POINTER && kind != HC_CLASS_STRING)
    return value ? (uint32_t)value : UINT32_MAX; // Undoes the cast to flat.
  if (kind == HC_CLASS_SIGNED || type >= HC_TYPE_INT64)
    return value;
  return value & (type == HC_TYPE_INT8    ? UINT8_MAX
                  : type == HC_TYPE_INT16 ? UINT16_MAX
                                          : UINT32_MAX);
}

#endif
