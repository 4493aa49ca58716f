// Formats, without LLVM. conversion.h and types.h hold what the device uses too.
#ifndef HCPRINTF_FORMAT_FORMAT_H
#define HCPRINTF_FORMAT_FORMAT_H

#include "format/types.h"
#include "support/support.h"

// What the planner is told of an argument, and what it makes of a conversion.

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

// plan.c: decides what a print with a constant format sends: a format that every host prints as C
// would, and a list of items to follow it. Knows nothing of LLVM.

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

// render.c: writes conversions for the host, and the text of those whose values are constant.

// Adds a scalar conversion in the plainest form that means the same: no positions, no vector
// size, and the widths and precisions that are constant written out.
void render_conversion(text *format, const item *field, char letter);

// Adds what the conversion prints, as literal text. Returns false, having added nothing, where
// that is not known or would lengthen the message.
bool render_constant(text *format, const item *field, char letter, const argument *value);

#endif
