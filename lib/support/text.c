#include "support/support.h"

#include <stdio.h>
#include <string.h>

span span_of(const char *string) { return (span){string, strlen(string)}; }

bool span_is(span s, const char *string) {
  return s.length == strlen(string) && span_starts_with(s, string);
}

bool span_starts_with(span s, const char *prefix) {
  size_t length = strlen(prefix);
  return s.length >= length && (!length || memcmp(s.bytes, prefix, length) == 0);
}

uint64_t span_hash(uint64_t hash, span s) {
  for (size_t i = 0; i < s.length; ++i)
    hash = (hash ^ (unsigned char)s.bytes[i]) * UINT64_C(0x100000001b3);
  return hash;
}

const char *span_copy(arena *pool, span s) {
  char *copy = arena_alloc(pool, s.length + 1);
  return s.length ? memcpy(copy, s.bytes, s.length) : copy;
}

text text_new(arena *pool) {
  enum { FIRST_CAPACITY = 64 };
  return (text){pool, arena_alloc(pool, FIRST_CAPACITY), 0, FIRST_CAPACITY};
}

span text_span(const text *t) { return (span){t->bytes, t->length}; }

// Lengthens the text, and returns where the new bytes go. The arena has zeroed what follows.
static char *extend(text *t, size_t count) {
  if (t->length + count >= t->capacity) {
    t->capacity = 2 * t->length + count + 1;
    t->bytes = memcpy(arena_alloc(t->pool, t->capacity), t->bytes, t->length);
  }
  t->length += count;
  return t->bytes + t->length - count;
}

void text_add(text *t, span s) {
  if (s.length)
    memcpy(extend(t, s.length), s.bytes, s.length);
}

void text_repeat(text *t, char c, size_t count) { memset(extend(t, count), c, count); }

void text_vprintf(text *t, const char *format, va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  int length = vsnprintf(NULL, 0, format, arguments);
  if (length > 0)
    vsnprintf(extend(t, (size_t)length), (size_t)length + 1, format, again);
  va_end(again);
}

void text_printf(text *t, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(t, format, arguments);
  va_end(arguments);
}

void text_add_literal(text *t, span s) {
  for (size_t i = 0; i < s.length; ++i)
    text_repeat(t, s.bytes[i], s.bytes[i] == '%' ? 2 : 1);
}

static bool continues_utf8(char c) { return (c & 0xc0) == 0x80; }

void text_add_quoted(text *t, span s) {
  enum { SHOWN = 60, LONGEST_CHARACTER = 4 };
  text_repeat(t, '\'', 1);
  for (size_t i = 0; i < s.length; ++i) {
    unsigned char c = (unsigned char)s.bytes[i];
    if (i >= SHOWN && (!continues_utf8(s.bytes[i]) || i >= SHOWN + LONGEST_CHARACTER)) {
      text_add(t, span_of("..."));
      break;
    }
    if (c == '\n')
      text_add(t, span_of("\\n"));
    else if (c < ' ' || c == 0x7f)
      text_printf(t, "\\x%02x", c);
    else
      text_repeat(t, s.bytes[i], 1);
  }
  text_repeat(t, '\'', 1);
}
