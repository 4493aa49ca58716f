// Formats a message with libc, one conversion at a time. libc sees only conversions that were put
// together here, from parts that are known to fit their argument.
//
// It shares no code with the pass's parser, so that one cannot excuse the other's mistake.
#include "host/serve/text/text.h"

#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char letters[] = "diouxXfFeEgGaAcspn";
static const char flags[] = "-+ #0'";

typedef enum value_kind { INT, LONG, REAL, STRING, POINTER, SKIPPED } value_kind;

// The conversions that every version of AMD's host prints rightly, which are all that the pass sends.
static const struct family {
  const char *letters;
  value_kind kind;
  const char *lengths[9];
} families[] = {
    {"diouxX", INT, {"", "hh", "h"}},
    {"diouxX", LONG, {"l", "ll", "j", "z", "t"}},
    {"n", SKIPPED, {"", "hh", "h", "l", "ll", "j", "z", "t"}},
    {"fFeEgGaA", REAL, {"", "l"}},
    {"c", INT, {"", "l"}},
    {"s", STRING, {""}},
    {"p", POINTER, {""}},
};

typedef struct number {
  bool is_star;
  int64_t value;
} number;

typedef struct conversion {
  char text[sizeof "%*.*hhd" + sizeof flags]; // For libc, with a star for both numbers.
  value_kind kind;
  number width, precision;
} conversion;

quotation format_quote(const char *text, size_t length) {
  quotation quoted = {0};
  for (size_t i = 0; i < length && i + 1 < sizeof quoted.text && !strchr("\r\n", text[i]); ++i)
    quoted.text[i] = (unsigned char)text[i] < ' ' || text[i] == '\177' ? '?' : text[i];
  return quoted;
}

const char *format_conversion_end(const char *text) {
  text += strcspn(text, letters);
  return *text ? text + 1 : text;
}

// With no subject, it is the conversion at `rest`.
static bool fail(formatter *self, const char *subject, const char *problem) {
  quotation quoted = format_quote(self->rest, format_conversion_end(self->rest) - self->rest);
  snprintf(self->problem, sizeof self->problem, "%s %s", subject ? subject : quoted.text, problem);
  return false;
}

static bool fail_by_size(formatter *self) {
  snprintf(self->problem, sizeof self->problem, "its text is longer than the limit of %zu bytes",
           self->max_bytes);
  return false;
}

static const uint64_t *take_words(formatter *self, const char *subject, size_t count) {
  if (self->words_left < count) {
    fail(self, subject, "reads past the message");
    return NULL;
  }
  self->words_left -= count;
  self->words += count;
  return self->words - count;
}

static const char *take_string(formatter *self, const char *subject) {
  size_t room = self->words_left * HC_WORD_BYTES;
  size_t length = room ? strnlen((const char *)self->words, room) : 0;
  if (room && length == room) {
    fail(self, subject, "reads past the message: the string has no NUL");
    return NULL;
  }
  return (const char *)take_words(self, subject, length / HC_WORD_BYTES + 1);
}

static bool make_room(formatter *self, size_t length) {
  if (length > self->max_bytes - self->out.text.count)
    return fail_by_size(self);
  return bytes_reserve(&self->out.text, length + 1) ||
         fail(self, "its text", "does not fit in memory");
}

static bool put_literal(formatter *self, size_t length, size_t skipped) {
  if (!make_room(self, length))
    return false;
  bytes_add(&self->out.text, self->rest, length);
  self->rest += length + skipped;
  return true;
}

// Most conversions fit the room that there is, and are formatted only once.
static bool put(formatter *self, const char *format, ...) {
  byte_list *text = &self->out.text;
  for (;;) {
    size_t room = text->capacity - text->count;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text->items + text->count, room, format, arguments);
    va_end(arguments);
    self->out.is_cut = length < 0;
    if (self->out.is_cut)
      return true;
    if (!make_room(self, (size_t)length))
      return false;
    if ((size_t)length < room) {
      text->count += (size_t)length;
      return true;
    }
  }
}

static const char *parse_number(const char *at, number *parsed) {
  *parsed = (number){.is_star = *at == '*'};
  if (parsed->is_star)
    return at + 1;
  for (; *at >= '0' && *at <= '9'; ++at)
    parsed->value = parsed->value > INT_MAX ? parsed->value : parsed->value * 10 + (*at - '0');
  return at;
}

// `length` is that of the length modifier at `at`, which a known letter follows.
static bool find_kind(const char *at, size_t length, value_kind *kind) {
  for (size_t i = 0; i < sizeof families / sizeof *families; ++i) {
    *kind = families[i].kind;
    for (const char *const *known = families[i].lengths; *known; ++known)
      if (strchr(families[i].letters, at[length]) && strlen(*known) == length &&
          memcmp(*known, at, length) == 0)
        return true;
  }
  return false;
}

// `at` is just past the '%'.
static bool parse_conversion(const char *at, conversion *spec) {
  *spec = (conversion){.text = "%", .precision.value = -1};
  char *end = spec->text + 1;
  for (; *at && strchr(flags, *at); ++at)
    if (!strchr(spec->text, *at))
      *end++ = *at;
  at = parse_number(at, &spec->width);
  if (*at == '.')
    at = parse_number(at + 1, &spec->precision);
  size_t length = strcspn(at, letters);
  if (!at[length] || !find_kind(at, length, &spec->kind))
    return false;
  memcpy(stpcpy(end, "*.*"), at, length + 1);
  return true;
}

static bool take_star(formatter *self, number *star) {
  const uint64_t *word = star->is_star ? take_words(self, NULL, 1) : NULL;
  if (word)
    star->value = (int32_t)*word;
  return word || !star->is_star;
}

// libc would take seconds and gigabytes to find out. A precision can only shorten a string.
static bool is_too_wide(const formatter *self, const conversion *spec) {
  int64_t most = (int64_t)self->max_bytes;
  return llabs(spec->width.value) > most ||
         spec->precision.value > (spec->kind == STRING ? INT_MAX : most);
}

static bool put_value(formatter *self, const conversion *spec, const void *value) {
  int width = (int)spec->width.value, precision = (int)spec->precision.value;
  union {
    uint64_t word;
    double real;
    void *pointer;
  } first = {*(const uint64_t *)value};
  switch (spec->kind) {
  case INT: return put(self, spec->text, width, precision, (int)first.word);
  case LONG: return put(self, spec->text, width, precision, first.word);
  case REAL: return put(self, spec->text, width, precision, first.real);
  case POINTER: return put(self, spec->text, width, precision, first.pointer);
  case STRING: return put(self, spec->text, width, precision, value);
  default: return true;
  }
}

static bool put_conversion(formatter *self) {
  conversion spec;
  if (!parse_conversion(self->rest + 1, &spec))
    return fail(self, NULL, "is not a conversion that the host can print");
  if (!take_star(self, &spec.width) || !take_star(self, &spec.precision))
    return false;
  if (is_too_wide(self, &spec))
    return fail_by_size(self);
  self->string = spec.kind == STRING ? take_string(self, NULL) : NULL;
  const void *value = spec.kind == STRING ? (const void *)self->string : take_words(self, NULL, 1);
  if (!value || !put_value(self, &spec, value))
    return false;
  // Like printf, it stops at a conversion that libc refuses.
  self->rest = self->out.is_cut ? "" : format_conversion_end(self->rest);
  return true;
}

bool format_step(formatter *self) {
  const char *at = self->rest;
  self->string = NULL;
  if (at == self->prefix_end) {
    self->out.prefix_length = self->out.text.count;
    self->prefix_end = NULL;
    return put_literal(self, 0, strlen(HC_PIECE_TEXT));
  }
  if (at[0] != '%')
    return put_literal(self, strcspn(at, self->prefix_end ? "%" HC_PIECE_TEXT : "%"), 0);
  return at[1] == '%' ? put_literal(self, 1, 1) : put_conversion(self);
}

static uint64_t take_hexadecimal(formatter *self) {
  uint64_t value = strtoull(self->rest, NULL, 16);
  self->rest += strspn(self->rest, "0123456789abcdef");
  self->rest += *self->rest == ',';
  return value;
}

static bool begin_piece(formatter *self) {
  size_t mark_length = strlen(HC_PIECE_START);
  if (strncmp(self->rest, HC_PIECE_START, mark_length) == 0)
    self->prefix_end = strstr(self->rest + mark_length, HC_PIECE_TEXT);
  if (!self->prefix_end)
    return true;
  self->rest += mark_length;
  if (*self->rest == *HC_PIECE_LIMIT) {
    ++self->rest;
    self->out.site = take_hexadecimal(self);
    self->out.limit = take_hexadecimal(self);
  }
  self->format = self->out.format = self->prefix_end + strlen(HC_PIECE_TEXT);
  const uint64_t *thread = take_words(self, "the name of its thread", HC_PIECE_WORDS);
  if (thread)
    memcpy(self->out.thread, thread, sizeof self->out.thread);
  self->out.is_piece = true;
  return thread;
}

bool format_begin(formatter *self, const uint64_t *words, size_t count, size_t max_bytes) {
  enum { USUAL_BYTES = 256 };
  *self = (formatter){
      .words = words, .words_left = count, .max_bytes = max_bytes, .format = "", .rest = ""};
  const uint64_t *control = take_words(self, "the control word", 1);
  if (!control)
    return false;
  if (*control != HC_STREAM_STDOUT && *control != HC_STREAM_STDERR)
    return fail(self, "the control word", "names no stream");
  self->out.stream = (unsigned)*control;
  const char *format = take_string(self, "the format");
  if (!format)
    return false;
  self->format = self->rest = format;
  return begin_piece(self) && make_room(self, max_bytes < USUAL_BYTES ? 0 : USUAL_BYTES);
}
