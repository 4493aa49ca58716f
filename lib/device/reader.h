// Walks a format that is known only at run time, and gives each conversion its arguments. It follows
// the rules of lib/format/plan.c, which does this for a constant format.
#ifndef HCPRINTF_DEVICE_READER_H
#define HCPRINTF_DEVICE_READER_H

#include "arguments.h"

// Reads one format and then another: the prefix of the line, and the print's own.
typedef struct reader {
  hc_cursor in;
  arguments list;
  const char *next_format; // NULL once it is being read.
  arguments next_list;
} reader;

// A conversion, and the arguments that it has taken.
typedef struct directive {
  hc_conversion conversion;
  argument width, precision; // Only for stars.
  argument value;
  bool is_faulty; // It prints as its own text.
} directive;

static inline bool has_more(reader *r) {
  if (!r->in.character && r->next_format) {
    r->in = hc_cursor_at(r->next_format);
    r->list = r->next_list;
    r->next_format = 0;
  }
  return r->in.character;
}

static inline argument take_star(arguments *list, hc_amount amount) {
  if (!amount.is_star)
    return (argument){HC_TYPE_INT32, 0};
  return take_argument(list, amount.value, HC_TYPE_INT32);
}

static inline bool is_sound(const directive *d) {
  const hc_conversion *c = &d->conversion;
  if (c->kind == HC_CLASS_PERCENT || c->kind == HC_CLASS_WRITE_BACK)
    return true;
  if (!hc_takes_value(c) || c->kind == HC_CLASS_WIDE_STRING || c->bits == HC_UNKNOWN_LENGTH ||
      c->vector_size >= 0 || c->overflows)
    return false;
  return hc_fits(HC_CLASS_SIGNED, 32, d->width.type) &&
         hc_fits(HC_CLASS_SIGNED, 32, d->precision.type) &&
         hc_fits(c->kind, c->bits, d->value.type);
}

// From a `%`. Takes every argument before any is checked, so that a fault does not shift the later
// ones. Of a faulty conversion it passes only the `%`, which leaves the rest to be read as text.
static inline directive read_directive(reader *r) {
  directive d = {.conversion = hc_read_conversion(r->in.at)};
  const hc_conversion *c = &d.conversion;
  d.width = take_star(&r->list, c->width);
  d.precision = take_star(&r->list, c->precision);
  if (hc_takes_value(c))
    d.value = take_argument(&r->list, c->position, expected_type(c));
  d.is_faulty = !is_sound(&d);
  r->in = hc_cursor_at((d.is_faulty ? r->in.at : c->letter) + 1);
  return d;
}

#endif
