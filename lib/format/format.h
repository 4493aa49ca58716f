// Formats, without LLVM. conversion.h and rules.h hold what the device uses too.
#ifndef HCPRINTF_FORMAT_FORMAT_H
#define HCPRINTF_FORMAT_FORMAT_H

#include "format/rules.h"
#include "support/support.h"

// plan.c: decides what a print with a constant format sends: a format that every host prints as C
// would, with constants folded into it, and a list of items to follow it.

enum { MAX_FORMAT_BYTES = 4 << 20, MAX_ARGUMENTS = 8192, NO_ARGUMENT = -1 };

// What the planner is told of an argument.
typedef struct argument_facts {
  hc_argument type;
  const char *type_name; // For messages.
  // An integer, a word or a null pointer whose value is known: `value`, sign-extended.
  bool is_constant;
  uint64_t value;
  // A pointer to known bytes: `string`, up to its NUL or its bound.
  bool is_string;
  span string;
} argument_facts;

// One operand of the message, and where it comes from.
typedef struct item {
  hc_operand_kind kind;
  hc_class read_as; // With `bits`, how its conversion reads it.
  uint32_t bits;
  int32_t argument; // An index, or NO_ARGUMENT for `constant`.
  int32_t constant;
  int32_t element; // Where the argument is a vector.
} item;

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

// `format` ends in a NUL, and `long_bits` is the size of a `long`. The plan lives in `pool`.
plan plan_print(arena *pool, const char *format, const argument_facts *facts, size_t count,
                uint32_t long_bits);

#endif
