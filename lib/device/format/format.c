// Prints whose format is known only at run time.
//
// The wave takes one distinct format at a time, with only the lanes that have it. So the branches
// are uniform, and the parser runs in scalar registers. A message has its format before its values,
// and there is no memory to keep a plan in, so the format is walked once for each.
#include "device/format/reader.h"
#include "device/format/spelling.h"
#include "device/message/field.h"
#include "device/message/message.h"

// Clang's builtin takes a pointer type that C code cannot convert to.
bool hc_is_private(const void *flat) __asm__("llvm.amdgcn.is.private");

// Each call holds the code of a round trip.
static inline void make_room(message *m, bool has_word) {
  bool is_stuck = has_word && !has_room(m);
  if (any_lane(is_stuck))
    send_due(m, is_stuck, false);
}

// What follows the whole words of the format that the host is to get. The slot has room for it.
typedef struct partial_word {
  uint64_t bytes;
  uint32_t bits;
} partial_word;

static inline void append_bytes(message *m, partial_word *last, uint64_t bytes) {
  uint32_t before = last->bits;
  last->bytes = in_vector64(last->bytes) | bytes << before; // Scalar registers are the scarcer.
  last->bits += 8 * length_of(bytes);
  if (last->bits < 64)
    return;
  put_word(m, last->bytes);
  make_room(m, true);
  // In two steps, since a shift by 64 is undefined.
  *last = (partial_word){bytes >> 8 >> (56 - before), last->bits - 64};
}

// Appends a conversion's spelling, and the text up to the next conversion.
static inline void append_text(message *m, partial_word *last, spelling pending, hc_cursor *in) {
  for (; pending || hc_is_text(in->character); pending >>= 64)
    append_bytes(m, last, pending ? (uint64_t)pending : read_text(in));
}

// One conversion's numbers, which may differ between lanes.
typedef struct values {
  int32_t width;     // 0 for none.
  int32_t precision; // Negative for none.
  uint64_t word;
} values;

static inline values read_values(const arguments *list, const directive *d) {
  const hc_conversion *c = &d->conversion;
  int32_t width = c->width.value < 0 ? 0 : c->width.value;
  return (values){c->width.is_star ? read_star(list, d->width) : width,
                  c->precision.is_star ? read_star(list, d->precision) : c->precision.value,
                  read_value(list, d->value, c->kind)};
}

static inline uint32_t binary_flags(const hc_conversion *c) {
  return (c->flags & HC_FLAG_ALTERNATE ? HC_BINARY_ALTERNATE : 0) |
         (c->flags & HC_FLAG_ZERO ? HC_BINARY_ZERO_PAD : 0) |
         (c->host_letter == 'B' ? HC_BINARY_UPPER : 0);
}

static inline void append_field(message *m, const hc_conversion *c, values v) {
  field f = no_field();
  f.width = c->flags & HC_FLAG_LEFT && v.width > 0 ? -v.width : v.width;
  f.limit = (uint32_t)v.precision;
  if (c->kind == HC_CLASS_BINARY)
    open_binary(&f, v.word & UINT64_MAX >> (64 - c->bits), binary_flags(c));
  else
    open_string(&f, v.word);
  do {
    make_room(m, f.open);
    put_field_words(m, &f);
  } while (any_lane(f.open));
}

// A loop, so that there is one call of make_room.
static inline void append_scalar(message *m, const hc_conversion *c, values v) {
  enum { WIDTH = 1, PRECISION = 2, WORD = 4 };
  uint32_t due = (is_sent_as_star(c->width) ? WIDTH : 0) |
                 (is_sent_as_star(c->precision) ? PRECISION : 0) | WORD;
  for (; due; due &= due - 1) {
    uint32_t star = (uint32_t)(due & WIDTH ? v.width : v.precision);
    make_room(m, true);
    put_word(m, due == WORD ? v.word : star);
  }
}

static inline void append_values(message *m, const arguments *list, const directive *d) {
  const hc_conversion *c = &d->conversion;
  if (d->is_faulty || sends_nothing(c))
    return;
  values v = read_values(list, d);
  if (is_field(c))
    append_field(m, c, v);
  else
    append_scalar(m, c, v);
}

typedef struct printer {
  message sent;
  bool sends_values; // Otherwise it sends the format.
  partial_word last;
  bool met_fault;
} printer;

// One function for both walks, so that there is one copy of the parser. Returns the format's end.
static inline const char *walk_format(printer *p, reader r, const char *known_end) {
  spelling spelled = 0;
  for (;;) {
    if (p->sends_values)
      skip_text(&r.in, known_end);
    else
      append_text(&p->sent, &p->last, spelled, &r.in);
    if (!r.in.character)
      return r.in.at;

    directive d = read_directive(&r);
    p->met_fault |= d.is_faulty;
    spelled = 0;
    if (p->sends_values)
      append_values(&p->sent, &r.list, &d);
    else
      spelled = d.is_faulty ? prepend('%', '%') : spell(&d.conversion);
  }
}

// What a call passes. The prefix is a format too, and takes the first arguments of the array.
typedef struct call {
  uint32_t stream;
  const char *format;
  const char *prefix;
  const uint32_t *cells;
  const CONSTANT uint8_t *types;
  uint32_t prefix_count;
  uint32_t count;
  bool has_va_list;
  const uint32_t *va_list;
} call;

static inline reader start_reading(const call *given, bool is_prefix) {
  const char *format = uniform_text(is_prefix ? given->prefix : given->format);
  uint32_t first = is_prefix ? 0 : given->prefix_count;
  uint32_t count = is_prefix ? given->prefix_count : given->count;
  arguments list = given->has_va_list && !is_prefix
                       ? survey_va_list(given->va_list, format)
                       : argument_array(given->cells, given->types, first, count);
  return (reader){hc_cursor_at(format), list};
}

// For lanes that share a format. A faulty conversion can get no warning here, so the result tells.
static inline int32_t print_shared_format(uint64_t buffer_address, const call *given) {
  enum { PREFIX_TEXT, OWN_TEXT, PREFIX_VALUES, OWN_VALUES };
  printer p = {.sent = open_message(buffer_address, in_vector64(HC_DESCRIPTOR_BEGIN))};
  put_word(&p.sent, in_vector32(given->stream));
  const char *own_end = NULL;
#pragma clang loop unroll(disable)
  for (uint32_t part = PREFIX_TEXT; part <= OWN_VALUES; ++part) {
    bool is_prefix = part == PREFIX_TEXT || part == PREFIX_VALUES;
    if (is_prefix && !hc_cursor_at(given->prefix).character)
      continue;
    p.sends_values = part >= PREFIX_VALUES;
    const char *end = walk_format(&p, start_reading(given, is_prefix), is_prefix ? NULL : own_end);
    if (part == OWN_TEXT) {
      put_word(&p.sent, p.last.bytes); // It holds the NUL.
      own_end = text_in_vector(end);
    }
  }
  uint64_t result = end_message(&p.sent);
  return (int32_t)(p.met_fault ? PRINT_FAILED : result);
}

// Whether the lane's format has the same text as the first lane's. Equal addresses do not show that
// in private memory, where each lane has bytes of its own.
static inline bool shares_first_format(const char *format) {
  if (!any_lane(format != uniform_text(format) || hc_is_private(format)))
    return true;
  bool is_same = true;
  uint32_t wanted;
  do {
    uint32_t own = is_same ? (uint8_t)*format++ : 0;
    wanted = uniform32(own);
    is_same &= own == wanted;
  } while (wanted);
  return is_same;
}

// The loop's test is uniform, or LLVM could move the print behind it, where the lanes meet again.
static inline uint64_t print_each_format(call given) {
  given.prefix = text_in_vector(given.prefix);
  uint64_t buffer_address = hostcall_buffer();
  int32_t result = (int32_t)PRINT_FAILED;
  bool waits = buffer_address && given.format && given.stream <= HC_STREAM_STDERR;
  while (any_lane(waits)) {
    if (waits && shares_first_format(given.format)) {
      result = print_shared_format(buffer_address, &given);
      waits = false;
    }
    sync_lanes();
  }
  return (uint64_t)result;
}

uint64_t hc_print_format(uint32_t stream, const char *format, const char *prefix,
                         const uint32_t *cells, const CONSTANT uint8_t *types,
                         uint32_t prefix_count, uint32_t count) {
  return print_each_format(
      (call){stream, format, prefix, cells, types, prefix_count, count, false, NULL});
}

// Apart from hc_print_format, so that only the modules that have a va_list pay for it.
uint64_t hc_print_va_list(uint32_t stream, const char *format, const char *prefix,
                          const uint32_t *cells, const CONSTANT uint8_t *types,
                          uint32_t prefix_count, const uint32_t *va_list) {
  return print_each_format(
      (call){stream, format, prefix, cells, types, prefix_count, 0, true, va_list});
}
