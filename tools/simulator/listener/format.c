// Prints a message. Like AMD's host it hands each conversion to libc with the words as they came.
// It shares no code with the pass's parser, so that one cannot excuse the other's mistake.
#include "simulator/listener/state.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { QUOTED_BYTES = 60, MAX_STARS = 2 };

// AMD's host takes everything up to the first of these letters as one conversion.
static const char host_letters[] = "diouxXfFeEgGaAcspn";

typedef enum value_kind { INTEGER, REAL, STRING, POINTER, SKIPPED } value_kind;

// The conversions whose argument libc reads as the host passes it.
static const struct family {
  const char *letters;
  value_kind kind;
  const char *lengths[9];
} families[] = {
    {"diouxX", INTEGER, {"", "hh", "h", "l", "ll", "j", "z", "t"}},
    {"n", SKIPPED, {"", "hh", "h", "l", "ll", "j", "z", "t"}},
    {"fFeEgGaA", REAL, {"", "l"}},
    {"c", INTEGER, {"", "l"}},
    {"s", STRING, {""}},
    {"p", POINTER, {""}},
};

typedef struct printer {
  listener *host;
  const message *message;
  FILE *stream; // NULL to check and count only.
  size_t next_word;
  const char *format;
  bool out_of_step; // The old host is no longer at next_word.
  int count;        // printf's result so far.
} printer;

typedef struct conversion {
  const char *text;
  value_kind kind;
  unsigned star_count;
  int stars[MAX_STARS];
} conversion;

static bool fail(const printer *self, const char *subject, const char *problem) {
  char quoted[QUOTED_BYTES + 1];
  snprintf(quoted, sizeof quoted, "%s", self->format);
  quoted[strcspn(quoted, "\r\n")] = '\0';
  return listener_fail(self->host, "bad message \"%s\" from wave %" PRIu64 ", lane %u: %.*s %s",
                       quoted, self->message->wave, self->message->lane, QUOTED_BYTES, subject,
                       problem);
}

// Returns the count of bytes, or a negative value from libc.
static int put(printer *self, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  int count = self->stream ? vfprintf(self->stream, format, arguments)
                           : vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  if (count < 0 || __builtin_add_overflow(self->count, count, &self->count))
    self->count = -1;
  return count;
}

#define PUT_VALUE(self, spec, value)                                                               \
  ((spec)->star_count == 0   ? put(self, (spec)->text, value)                                      \
   : (spec)->star_count == 1 ? put(self, (spec)->text, (spec)->stars[0], value)                    \
                             : put(self, (spec)->text, (spec)->stars[0], (spec)->stars[1], value))

static size_t words_left(const printer *self) { return self->message->count - self->next_word; }
static size_t string_words(size_t length) { return length / HC_WORD_BYTES + 1; }

static bool require_word(const printer *self, const char *subject) {
  if (self->out_of_step)
    return fail(self, subject,
                "is misread: the old host steps over the string before it by the count printed");
  return words_left(self) || fail(self, subject, "reads past the message");
}

static bool take_word(printer *self, const char *subject, uint64_t *word) {
  if (!require_word(self, subject))
    return false;
  *word = self->message->words[self->next_word++];
  return true;
}

static const char *take_string(printer *self, const char *subject) {
  if (!require_word(self, subject))
    return NULL;
  const char *text = (const char *)&self->message->words[self->next_word];
  if (!memchr(text, '\0', words_left(self) * HC_WORD_BYTES)) {
    fail(self, subject, "reads past the message: the string has no NUL");
    return NULL;
  }
  self->next_word += string_words(strlen(text));
  return text;
}

static const char *skip_number(const char *at, conversion *spec) {
  if (*at != '*')
    return at + strspn(at, "0123456789");
  ++spec->star_count;
  return at + 1;
}

// `spec->text` starts with '%' and ends with its only host letter, if it has one.
static bool classify(conversion *spec) {
  const char *at = spec->text + 1;
  at = skip_number(at + strspn(at, "-+ #0'"), spec);
  if (*at == '.')
    at = skip_number(at + 1, spec);
  size_t length = strcspn(at, host_letters);
  for (size_t i = 0; at[length] && i < sizeof families / sizeof *families; ++i) {
    if (!strchr(families[i].letters, at[length]))
      continue;
    spec->kind = families[i].kind;
    for (const char *const *known = families[i].lengths; *known; ++known)
      if (strlen(*known) == length && strncmp(*known, at, length) == 0)
        return true;
  }
  return false;
}

static bool print_string(printer *self, const conversion *spec) {
  const char *text = take_string(self, spec->text);
  if (!text)
    return false;
  int printed = PUT_VALUE(self, spec, text);
  self->out_of_step =
      self->host->options.old_host && string_words((size_t)printed) != string_words(strlen(text));
  return true;
}

static bool print_scalar(printer *self, const conversion *spec) {
  union {
    uint64_t word;
    double real;
    void *pointer;
  } value;
  if (!take_word(self, spec->text, &value.word))
    return false;
  if (spec->kind == INTEGER)
    PUT_VALUE(self, spec, value.word);
  else if (spec->kind == REAL)
    PUT_VALUE(self, spec, value.real);
  else if (spec->kind == POINTER)
    PUT_VALUE(self, spec, value.pointer);
  return true;
}

static bool print_conversion(printer *self, char *text) {
  conversion spec = {.text = text};
  if (!classify(&spec)) {
    text[strcspn(text, "\r\n")] = '\0';
    return fail(self, text, "is not a conversion that the host can print");
  }
  for (unsigned i = 0; i < spec.star_count; ++i) {
    uint64_t word;
    if (!take_word(self, text, &word))
      return false;
    spec.stars[i] = (int)word;
  }
  return spec.kind == STRING ? print_string(self, &spec) : print_scalar(self, &spec);
}

// Prints the literal text or the conversion at `*at`, and moves past it.
static bool print_piece(printer *self, const char **at) {
  const char *start = *at;
  bool literal = start[0] != '%';
  if (literal || start[1] == '%') {
    size_t length = literal ? strcspn(start, "%") : 1;
    put(self, "%.*s", (int)length, start);
    *at += literal ? length : 2;
    return true;
  }
  char *text = strndup(start, strcspn(start, host_letters) + 1);
  if (!text)
    return listener_fail(self->host, "out of memory");
  *at += strlen(text);
  bool printed = print_conversion(self, text);
  free(text);
  return printed;
}

static bool print_text(printer *self) {
  const char *at = take_string(self, "the format");
  if (!at)
    return false;
  self->format = at;
  while (*at && self->count >= 0)
    if (!print_piece(self, &at))
      return false;
  // After an error from libc the host stops, and the rest is rightly unread.
  return self->count < 0 || !words_left(self) || fail(self, "the format", "leaves words unread");
}

bool format_print(listener *self, const message *ended, int *result) {
  printer check = {.host = self, .message = ended, .format = ""};
  uint64_t control;
  if (!take_word(&check, "the control word", &control))
    return false;
  if (control != HC_STREAM_STDOUT && control != HC_STREAM_STDERR)
    return fail(&check, "the control word", "names no stream");
  printer print = check;
  print.stream = control == HC_STREAM_STDERR ? stderr : stdout;
  if (!print_text(&check) || !print_text(&print))
    return false;
  *result = print.count;
  // The kernel may never end, and the line must be out by then.
  return (fflush(print.stream) == 0 && !ferror(print.stream)) ||
         listener_fail(self, "cannot write a message");
}
