// Walks a format that is known only at run time, and gives each conversion its arguments. It follows
// the rules of lib/format/plan.c, which does this for a constant format.
#ifndef HCPRINTF_DEVICE_READER_H
#define HCPRINTF_DEVICE_READER_H

#include "device/format/arguments.h"
#include "device/message/text.h"

typedef struct reader {
  hc_cursor in;
  arguments list;
} reader;

// A conversion, and the arguments that it has taken.
typedef struct directive {
  hc_conversion conversion;
  argument width, precision; // Only for stars.
  argument value;
  bool is_faulty; // It prints as its own text.
} directive;

static inline const char *uniform_text(const char *text) {
  return (const char *)uniform64((uint64_t)text);
}

static inline const char *text_in_vector(const char *text) {
  return (const char *)in_vector64((uint64_t)text);
}

static inline uint64_t mark_percents(uint64_t word) { return mark_zeros(word ^ EACH_BYTE * '%'); }

// From one to eight bytes of the text before the next conversion. In private memory the other lanes
// have other bytes at this address, which can only stop the read early.
static inline uint64_t read_text(hc_cursor *in) {
  uint64_t word = uniform64(read_in_step(text_in_vector(in->at)));
  uint64_t percents = mark_percents(word);
  word &= (percents - 1) & ~percents; // The bits below the lowest mark.
  *in = hc_cursor_at(in->at + length_of(word));
  return word;
}

// Up to the next conversion. `known_end` is the format's NUL if an earlier walk has found it, and
// otherwise NULL. Before it, whole words may be read.
static inline void skip_text(hc_cursor *in, const char *known_end) {
  const char *at = in->at;
  while (any_lane((uint64_t)at + 8 <= (uint64_t)known_end) &&
         !mark_percents(uniform64(load_word(at))))
    at += 8;
  *in = hc_cursor_at(at);
  hc_seek_percent(in);
}

static inline argument take_star(arguments *list, hc_amount amount) {
  if (!amount.is_star)
    return (argument){HC_TYPE_INT32, 0};
  return take_argument(list, amount.value, HC_TYPE_INT32);
}

static inline bool sends_nothing(const hc_conversion *c) {
  return hc_class_is_among(c->kind, HC_CLASS(PERCENT) | HC_CLASS(WRITE_BACK));
}

static inline bool is_sound(const directive *d) {
  const hc_conversion *c = &d->conversion;
  if (sends_nothing(c))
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
