// The third way to the wire: prints whose format is known only at run time.
//
// The wave takes one distinct format at a time, with only the lanes that have it. So the branches
// are uniform, and the parser runs in scalar registers. A message has its format before its values,
// and there is no memory to keep a plan in, so the format is walked once for each.
#include "device/message/writer.h"
#include "format/rules.h"

// Clang's builtin takes a pointer type that C code cannot convert to.
bool hc_is_private(const void *flat) __asm__("llvm.amdgcn.is.private");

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

// Each call holds the code of a round trip.
static inline void make_room(message *m, bool has_word) {
  bool is_stuck = has_word && !has_room(m);
  if (any_lane(is_stuck))
    send_due(m, is_stuck, false);
}

typedef struct reader {
  message sent;
  bool sends_values; // Otherwise it sends the format.
  // What follows the whole words of the format that the host is to get. The slot has room for it.
  uint64_t tail;
  uint32_t tail_bits;
  bool met_fault;
} reader;

static inline void send_bytes(reader *r, uint64_t bytes) {
  uint32_t before = r->tail_bits;
  r->tail = in_vector64(r->tail) | bytes << before; // Scalar registers are the scarcer.
  r->tail_bits += 8 * length_of(bytes);
  if (r->tail_bits < 64)
    return;
  put_word(&r->sent, r->tail);
  make_room(&r->sent, true);
  r->tail = bytes >> 8 >> (56 - before); // In two steps, since a shift by 64 is undefined.
  r->tail_bits -= 64;
}

// Sends a conversion's spelling, and the text up to the next conversion.
static inline void send_text(reader *r, hc_spelling pending, hc_cursor *in) {
  for (; pending || hc_is_text(in->character); pending >>= 64)
    send_bytes(r, pending ? (uint64_t)pending : read_text(in));
}

static inline uint32_t read_half(const char *values, uint32_t place) {
  return *(const uint32_t *)(values + place);
}

static inline uint32_t read_amount(const char *values, hc_amount amount, hc_argument star) {
  return amount.is_star ? read_half(values, star.place) : (uint32_t)amount.value;
}

static inline uint64_t read_value(const char *values, const hc_directive *d, uint32_t element) {
  uint32_t place = d->value.place + (d->value.vector_size ? element * HC_WORD_BYTES : 0);
  uint32_t low = read_half(values, place);
  // A va_list has only four bytes for an int.
  uint32_t high = d->value.type == HC_TYPE_INT ? -(low >> 31) : read_half(values, place + 4);
  if (d->value.type == HC_TYPE_NEAR_POINTER && d->conversion.kind != HC_CLASS_STRING)
    return low | high ? low : UINT32_MAX; // Undoes the cast to flat.
  return hc_extend(from_halves(low, high), d->value, &d->conversion);
}

static inline void send_values(message *m, const char *values, const hc_directive *d,
                               uint32_t element) {
  const hc_conversion *c = &d->conversion;
  uint32_t width = read_amount(values, c->width, d->width);
  uint32_t precision = read_amount(values, c->precision, d->precision);
  uint64_t value = read_value(values, d, element);
  if (hc_is_field(c)) {
    field f = {.limit = NO_LIMIT};
    apply_operand(&f, hc_width_kind(c), width);
    apply_operand(&f, hc_precision_kind(c), precision);
    apply_operand(&f, hc_value_kind(c), value);
    do {
      make_room(m, f.open);
      put_field_words(m, &f);
    } while (any_lane(f.open));
    return;
  }
  enum { WIDTH = 1, PRECISION = 2, VALUE = 4 };
  uint32_t due = (hc_width_kind(c) ? WIDTH : 0) | (hc_precision_kind(c) ? PRECISION : 0) | VALUE;
  for (; due; due &= due - 1) { // A loop, so that there is one call of make_room.
    make_room(m, true);
    put_word(m, due == VALUE ? value : due & WIDTH ? width : precision);
  }
}

// One function for both walks, so that there is one copy of the parser. A vector's conversion is
// read anew for each element. Returns the format's end.
static inline const char *walk_format(reader *r, const char *format, const char *known_end,
                                      hc_arguments list, const char *values) {
  hc_cursor in = hc_cursor_at(format);
  hc_spelling spelled = 0;
  for (uint32_t element = 0;;) {
    if (r->sends_values)
      skip_text(&in, known_end);
    else
      send_text(r, spelled, &in);
    if (!in.character)
      return in.at;

    hc_arguments rest = list;
    hc_directive d = hc_read_directive(in.at, &rest, hc_setting_long_bits());
    // The second walk need not look for faults that the first has not found.
    bool is_faulty = (!r->sends_values || r->met_fault) && hc_find_fault(&d);
    bool has_values = !is_faulty && !hc_sends_nothing(&d.conversion);
    r->met_fault |= is_faulty;
    spelled = 0;
    if (!r->sends_values)
      spelled = is_faulty ? hc_prepend('%', '%') : hc_spell(&d.conversion);
    else if (has_values)
      send_values(&r->sent, values, &d, element);
    spelled = element ? spelled << 8 | ',' : spelled;
    if (has_values && (int32_t)++element < d.conversion.vector_size)
      continue;
    element = 0;
    list = rest;
    // Of a faulty conversion only the `%` is passed, which leaves the rest to be read as text.
    in = hc_cursor_at((is_faulty ? in.at : d.conversion.letter) + 1);
  }
}

// A position can be found in a va_list only if the format gives the size of all before it.
static inline hc_arguments survey_va_list(const char *format) {
  uint64_t named = 0;
  uint64_t wide = 0;
  for (hc_cursor in = hc_cursor_at(format); hc_seek_percent(&in);) {
    hc_conversion c = hc_read_conversion(in.at, hc_setting_long_bits());
    hc_type type = hc_takes_value(&c) ? hc_expected_type(&c) : HC_TYPE_OTHER;
    uint64_t value = type == HC_TYPE_OTHER ? 0 : hc_bit_of(c.position);
    named |= value | (c.width.is_star ? hc_bit_of(c.width.value) : 0) |
             (c.precision.is_star ? hc_bit_of(c.precision.value) : 0);
    wide |= type == HC_TYPE_INT ? 0 : value;
    in = hc_cursor_at(hc_end_of(&c));
  }
  uint32_t count = ~named ? (uint32_t)__builtin_ctzll(~named) : HC_LAST_VA_LIST_POSITION;
  return (hc_arguments){.is_va_list = true, .count = count, .wide = wide};
}

// What a call passes. The prefix is a format too, and takes the first arguments of the table.
typedef struct print {
  uint32_t stream;
  const char *format;
  const char *prefix;
  const char *values; // A word for each scalar: integers sign-extended, doubles, flat pointers.
  const hc_argument *table;
  uint32_t prefix_count;
  uint32_t count;
  bool has_va_list;
  const char *va_list;
} print;

static inline const char *walk_part(reader *r, const print *p, bool is_prefix, const char *end) {
  const char *format = uniform_text(is_prefix ? p->prefix : p->format);
  bool is_va_list = p->has_va_list && !is_prefix;
  hc_arguments list = {.table = p->table + (is_prefix ? 0 : p->prefix_count),
                       .count = uniform32(is_prefix ? p->prefix_count : p->count)};
  return walk_format(r, format, is_prefix ? NULL : end, is_va_list ? survey_va_list(format) : list,
                     is_va_list ? p->va_list : p->values);
}

// For lanes that share a format. A faulty conversion can get no warning here, so the result tells.
static inline int32_t print_shared_format(uint64_t address, const print *p) {
  enum { PREFIX_TEXT, OWN_TEXT, PREFIX_VALUES, OWN_VALUES };
  reader r = {.sent = open_message(address, in_vector64(HC_DESCRIPTOR_BEGIN))};
  put_word(&r.sent, in_vector32(p->stream));
  const char *own_end = NULL;
#pragma clang loop unroll(disable)
  for (uint32_t part = PREFIX_TEXT; part <= OWN_VALUES; ++part) {
    bool is_prefix = part == PREFIX_TEXT || part == PREFIX_VALUES;
    if (is_prefix && !hc_cursor_at(p->prefix).character)
      continue;
    r.sends_values = part >= PREFIX_VALUES;
    const char *end = walk_part(&r, p, is_prefix, own_end);
    if (part == OWN_TEXT) {
      put_word(&r.sent, r.tail); // It holds the NUL.
      own_end = text_in_vector(end);
    }
  }
  send_due(&r.sent, false, true);
  uint64_t result = close_message(&r.sent);
  return (int32_t)(r.met_fault ? PRINT_FAILED : result);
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
static inline int32_t print_each_format(print p) {
  p.prefix = text_in_vector(p.prefix);
  uint64_t address = hostcall_buffer();
  int32_t result = (int32_t)PRINT_FAILED;
  bool waits = address && p.format && p.stream <= HC_STREAM_STDERR;
  while (any_lane(waits)) {
    if (waits && shares_first_format(p.format)) {
      result = print_shared_format(address, &p);
      waits = false;
    }
    sync_lanes();
  }
  return result;
}

int32_t hc_print_format(uint32_t stream, const char *format, const char *prefix, const char *values,
                        const hc_argument *table, uint32_t prefix_count, uint32_t count) {
  return print_each_format(
      (print){stream, format, prefix, values, table, prefix_count, count, false, NULL});
}

// Apart from hc_print_format, so that only the modules that have a va_list pay for the survey.
int32_t hc_print_va_list(uint32_t stream, const char *format, const char *prefix,
                         const char *values, const hc_argument *table, uint32_t prefix_count,
                         const char *va_list) {
  return print_each_format(
      (print){stream, format, prefix, values, table, prefix_count, 0, true, va_list});
}
