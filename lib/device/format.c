// Prints whose format is known only at run time.
//
// The wave takes one distinct format at a time, with only the lanes that have it. So the branches
// are uniform, and the parser runs in scalar registers. A message has its format before its values,
// and there is no memory to keep a plan in, so the format is read once for each.
#include "field.h"
#include "message.h"
#include "reader.h"
#include "spelling.h"

// Clang's builtin takes a pointer type that C code cannot convert to.
bool hc_is_private(const void *flat) __asm__("llvm.amdgcn.is.private");

// Gives the format that the host is to get, a word at a time.
typedef struct rewriter {
  reader source;
  spelling pending; // What is left of the last conversion.
  bool met_fault;
} rewriter;

static inline void rewrite_conversion(rewriter *w) {
  directive d = read_directive(&w->source);
  w->met_fault |= d.is_faulty;
  w->pending = d.is_faulty ? prepend('%', '%') : spell(&d.conversion);
}

static inline uint64_t next_format_word(rewriter *w) {
  hc_cursor *in = &w->source.in;
  uint64_t word = 0;
  uint32_t shift = 0;
  while (shift < 64 && (w->pending || has_more(&w->source))) {
    if (!w->pending && in->character == '%')
      rewrite_conversion(w);
    for (; shift < 64 && w->pending; shift += 8, w->pending >>= 8)
      word |= (uint64_t)(uint8_t)w->pending << shift;
    for (; shift < 64 && hc_is_text(in->character); shift += 8, hc_advance(in))
      word |= (uint64_t)in->character << shift;
  }
  return word;
}

// Returns whether every conversion is served.
static inline bool append_format(message *m, reader source) {
  rewriter w = {source, 0, false};
  uint64_t word;
  do {
    word = next_format_word(&w);
    append_word(m, word, true);
  } while (word >> 56); // Otherwise it holds the NUL.
  return !w.met_fault;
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

static inline void append_laid_out(message *m, const hc_conversion *c, values v) {
  field f = no_field();
  f.width = c->flags & HC_FLAG_LEFT && v.width > 0 ? -v.width : v.width;
  f.limit = (uint32_t)v.precision;
  if (c->kind == HC_CLASS_BINARY)
    open_binary(&f, v.word & UINT64_MAX >> (64 - c->bits), binary_flags(c));
  else
    open_string(&f, v.word, true);
  append_field(m, &f, true);
}

// A loop, since each call of append_word would add the code of a round trip.
static inline void append_scalar(message *m, const hc_conversion *c, values v) {
  enum { WIDTH = 1, PRECISION = 2, WORD = 4 };
  uint32_t due = (is_sent_as_star(c->width) ? WIDTH : 0) |
                 (is_sent_as_star(c->precision) ? PRECISION : 0) | WORD;
  for (; due; due &= due - 1) {
    uint32_t star = (uint32_t)(due & WIDTH ? v.width : v.precision);
    append_word(m, due == WORD ? v.word : star, true);
  }
}

static inline void append_values(message *m, reader source) {
  while (has_more(&source)) {
    if (!hc_seek_percent(&source.in))
      continue;
    directive d = read_directive(&source);
    const hc_conversion *c = &d.conversion;
    if (d.is_faulty || c->kind == HC_CLASS_PERCENT || c->kind == HC_CLASS_WRITE_BACK)
      continue;
    values v = read_values(&source.list, &d);
    if (is_field(c))
      append_laid_out(m, c, v);
    else
      append_scalar(m, c, v);
  }
}

static inline const char *uniform_text(const char *text) {
  return (const char *)uniform64((uint64_t)text);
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

// What a call passes. The prefix is a format too, and takes the first arguments of the array.
typedef struct call {
  uint32_t stream;
  const char *format;
  const char *prefix;
  arguments prefix_list;
  arguments list; // Of a va_list, only `cells` and `is_va_list`.
} call;

// For lanes that share a format. A faulty conversion can get no warning here, so the result tells.
static inline uint64_t print_shared_format(uint64_t buffer_address, const call *given) {
  const char *format = uniform_text(given->format);
  arguments list = given->list.is_va_list ? survey_va_list(given->list.cells, format) : given->list;
  reader source = {hc_cursor_at(given->prefix), given->prefix_list, format, list};
  message m = open_message(buffer_address, HC_DESCRIPTOR_BEGIN);
  put_word(&m, given->stream);
  bool is_served = append_format(&m, source);
  append_values(&m, source);
  uint64_t result = end_message(&m);
  return is_served ? result : PRINT_FAILED;
}

// The loop's test is uniform, or LLVM could move the print behind it, where the lanes meet again.
static inline uint64_t print_each_format(const call *given) {
  uint64_t buffer_address = hostcall_buffer();
  uint64_t result = PRINT_FAILED;
  bool waits = buffer_address && given->format && given->stream <= HC_STREAM_STDERR;
  while (any_lane(waits)) {
    if (waits && shares_first_format(given->format)) {
      result = print_shared_format(buffer_address, given);
      waits = false;
    }
    sync_lanes();
  }
  return result;
}

uint64_t hc_print_format(uint32_t stream, const char *format, const char *prefix,
                         const uint32_t *cells, const CONSTANT uint8_t *types,
                         uint32_t prefix_count, uint32_t count) {
  arguments prefix_list = argument_array(cells, types, 0, prefix_count);
  arguments list = argument_array(cells, types, prefix_count, count);
  return print_each_format(&(call){stream, format, uniform_text(prefix), prefix_list, list});
}

// Apart from hc_print_format, so that only the modules that have a va_list pay for it.
uint64_t hc_print_va_list(uint32_t stream, const char *format, const char *prefix,
                          const uint32_t *cells, const CONSTANT uint8_t *types,
                          uint32_t prefix_count, const uint32_t *va_list) {
  arguments prefix_list = argument_array(cells, types, 0, prefix_count);
  arguments list = {.is_va_list = true, .cells = va_list};
  return print_each_format(&(call){stream, format, uniform_text(prefix), prefix_list, list});
}
