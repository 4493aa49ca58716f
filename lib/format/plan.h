// Decides what a print with a constant format sends: a format that every host prints as C would,
// and a list of items to follow it. Knows nothing of LLVM.
#ifndef HCPRINTF_FORMAT_PLAN_H
#define HCPRINTF_FORMAT_PLAN_H

#include "format/item.h"

enum { MAX_FORMAT_BYTES = 4 << 20, MAX_ARGUMENTS = 8192 };

typedef enum rewrite {
  REWRITE_FOLDED = 1,
  REWRITE_STRING_LAYOUT = 2,
  REWRITE_POSITIONS = 4,
  REWRITE_LONG_DOUBLE = 8,
  REWRITE_BINARY = 16,
  REWRITE_VECTOR = 32,
  REWRITE_AS_TEXT = 64,
  REWRITE_WRITE_BACK = 128,
} rewrite;

typedef struct plan {
  text format;
  LIST(item) items;
  LIST(const char *) problems; // Each is a warning's text. Their number is limited.
  uint32_t rewrites;
  size_t unused_arguments;
} plan;

// `format` ends in a NUL. The plan lives in `pool`.
plan plan_print(arena *pool, const char *format, const argument *arguments, size_t count);

// Whether the device must cut or pad the item, rather than send it whole.
bool needs_layout(const item *field, const argument *value);

#endif
