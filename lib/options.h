// The one parser of "name=value;name=value". docs/options.md describes each option.
#ifndef HCPRINTF_OPTIONS_H
#define HCPRINTF_OPTIONS_H

#include "support/support.h"

enum { INLINE_AUTO, INLINE_ALWAYS, INLINE_NEVER };
enum { STRIP_NONE, STRIP_PRINTS, STRIP_ALL };
enum { ONLY_ALL, ONLY_WAVE, ONLY_BLOCK, ONLY_GRID };
enum { PREFIX_LOCATION = 1, PREFIX_THREAD = 2, PREFIX_CLOCK = 4, PREFIX_FUNCTION = 8 };
enum { CPU_NAME_BYTES = 32, DIMENSIONS = 3 };

// Of one coordinate. One that is not given matches all.
typedef struct range {
  uint32_t is_given, first, last;
} range;

// All zero is the defaults.
typedef struct options {
  unsigned inlining;
  unsigned protocol; // An hc_protocol.
  unsigned strip;
  unsigned only;
  range blocks[DIMENSIONS], threads[DIMENSIONS];
  unsigned limit; // 0 for none.
  unsigned join_lines;
  unsigned prefix; // A set of PREFIX_* bits.
  unsigned report_traps;
  unsigned own_host; // host=own
  unsigned remarks;
  unsigned whole_program;   // No other module will be linked with this one.
  unsigned code_object;     // 4, 5 or 6, for a module that names none.
  char cpu[CPU_NAME_BYTES]; // For functions that name none.
} options;

// On failure, adds to `error` what is wrong and what would be valid.
bool parse_options(const char *string, options *parsed, text *error);
// Whether a filter or a limit keeps some threads from printing.
bool drops_lines(const options *o);
// Whether any adds to lines or joins them.
bool shapes_lines(const options *o);

#endif
