// Prints a message, with the formatter of the host library. This adds what only a check may ask:
// that no word is left over, and that AMD's older host would read the words alike.
#include "simulator/listener/state.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

static bool write_text(unsigned stream, const char *text, size_t length) {
  FILE *file = stream == HC_STREAM_STDERR ? stderr : stdout;
  // The kernel may never end, and the line must be out by then.
  return fwrite(text, 1, length, file) == length && fflush(file) == 0 && !ferror(file);
}

void format_init(listener *self) { lines_init(&self->joiner, write_text, TEXT_LIMITS.held_bytes); }

static bool refuse(formatter *f, const char *subject, const char *problem) {
  snprintf(f->problem, sizeof f->problem, "%.32s %s", subject, problem);
  return false;
}

static bool format_strictly(formatter *f, bool old_host) {
  bool is_out_of_step = false;
  while (*f->rest) {
    const char *at = f->rest;
    if (is_out_of_step && at[0] == '%' && at[1] != '%')
      return refuse(
          f, format_quote(at, format_conversion_end(at) - at).text,
          "is misread: the old host steps over the string before it by the count printed");
    size_t before = f->out.text.count;
    if (!format_step(f))
      return false;
    if (old_host && f->string)
      is_out_of_step =
          (f->out.text.count - before) / HC_WORD_BYTES != strlen(f->string) / HC_WORD_BYTES;
  }
  // After an error from libc the host stops, and the rest is rightly unread.
  return f->out.is_cut || !f->words_left || refuse(f, "the format", "leaves words unread");
}

bool format_print(listener *self, const message *ended, int *result) {
  const listener_options *options = &self->options;
  formatter f;
  if (!format_begin(&f, ended->words, ended->count,
                    options->is_own ? TEXT_LIMITS.message_bytes : INT_MAX) ||
      !format_strictly(&f, options->old_host))
    listener_fail(self, "bad message \"%s\" from wave %" PRIu64 ", lane %u: %s",
                  format_quote(f.format, strlen(f.format)).text, ended->wave, ended->lane,
                  f.problem);
  else if (f.out.is_piece && !options->is_own)
    listener_fail(self, "wave %" PRIu64 " sends a piece of a line to a host that joins none",
                  ended->wave);
  else if (!lines_add(&self->joiner, 0, &f.out))
    listener_fail(self, "cannot write a message");
  *result = printout_result(&f.out);
  bytes_free(&f.out.text);
  return !listener_failure(self);
}
