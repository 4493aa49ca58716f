#include "control/control.h"

#include <inttypes.h>
#include <string.h>

void write_place(text *to, const char *file, unsigned line) {
  text_printf(to, line ? "%s:%u" : "%s:?", *file ? file : "?", line);
}

static void add_text(prefix *to, const char *literal) {
  text_add_literal(&to->format, span_of(literal));
  to->length += strlen(literal);
}

// Each conversion in `format` has `bytes`.
static void add_numbers(prefix *to, const char *format, size_t bytes) {
  text_add(&to->format, span_of(format));
  for (; *format; format += *format == '%' ? bytes : 1)
    to->length += *format != '%';
}

static bool opens_part(prefix *to, unsigned part) {
  if (to->parts & part)
    add_text(to, to->length ? " " : "[");
  return to->parts & part;
}

bool is_piece(const options *o, unsigned kind) {
  return o->own_host && o->join_lines && !(kind & (HC_SITE_ASSERT | HC_SITE_TRAP));
}

static unsigned parts_for(const options *o, unsigned wanted, unsigned kind) {
  unsigned piece = is_piece(o, kind) ? HC_PREFIX_PIECE : 0;
  if (kind & HC_SITE_CHARACTER && !piece) // Nothing tells whether it starts a line.
    return 0;
  // These say the rest themselves.
  if (kind & HC_SITE_TRAP)
    return wanted & HC_PREFIX_CLOCK;
  if (kind & HC_SITE_ASSERT)
    return wanted & (HC_PREFIX_THREAD | HC_PREFIX_CLOCK);
  return wanted | piece;
}

prefix make_prefix(arena *pool, const options *o, unsigned wanted, const site *s) {
  prefix made = {text_new(pool), parts_for(o, wanted, s->kind), 0};
  if (made.parts & HC_PREFIX_PIECE)
    text_add(&made.format, span_of(HC_PIECE_START));
  if (made.parts & HC_PREFIX_PIECE && o->settings.limit)
    text_printf(&made.format, HC_PIECE_LIMIT "%" PRIx64 ",%x,", s->identity, o->settings.limit);
  if (opens_part(&made, HC_PREFIX_LOCATION)) {
    text place = text_new(pool);
    write_place(&place, s->file, s->line);
    add_text(&made, place.bytes);
  }
  if (opens_part(&made, HC_PREFIX_FUNCTION))
    add_text(&made, s->function);
  if (opens_part(&made, HC_PREFIX_THREAD))
    add_numbers(&made, THREAD_FORMAT, strlen("%u"));
  if (opens_part(&made, HC_PREFIX_CLOCK))
    add_numbers(&made, "clock %ju", strlen("%ju"));
  if (made.length)
    add_text(&made, "] ");
  if (made.parts & HC_PREFIX_PIECE)
    text_add(&made.format, span_of(HC_PIECE_TEXT));
  return made;
}
