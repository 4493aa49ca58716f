// Strings: a view of someone else's bytes, and a buffer that grows in an arena.
#ifndef HCPRINTF_SUPPORT_TEXT_H
#define HCPRINTF_SUPPORT_TEXT_H

#include "support/arena.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>

// It need not end in a NUL.
typedef struct span {
  const char *bytes;
  size_t length;
} span;

span span_of(const char *string);
bool span_is(span s, const char *string);
bool span_starts_with(span s, const char *prefix);
// Goes on from `hash`, over more bytes.
uint64_t span_hash(uint64_t hash, span s);
// A copy that ends in a NUL.
const char *span_copy(arena *pool, span s);

typedef struct text {
  arena *pool;
  char *bytes; // Ends in a NUL.
  size_t length, capacity;
} text;

text text_new(arena *pool);
span text_span(const text *t);
void text_add(text *t, span s);
void text_repeat(text *t, char c, size_t count);
void text_vprintf(text *t, const char *format, va_list arguments);
__attribute__((format(printf, 2, 3))) void text_printf(text *t, const char *format, ...);
// Adds `s` to a printf format, so that it prints as it is.
void text_add_literal(text *t, span s);
// Adds `s` to a message: control characters are escaped, and a long one is cut.
void text_add_quoted(text *t, span s);

#endif
