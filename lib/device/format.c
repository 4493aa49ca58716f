// Prints whose format is known only at run time. Each lane reads its format twice: to send it,
// rewritten and cut where the host would go wrong, and then to send what its conversions take.
#include "arguments.h"
#include "field.h"
#include "message.h"

typedef enum stage { STAGE_STREAM, STAGE_FORMAT, STAGE_ARGUMENTS } stage;

typedef struct source {
  stage stage;
  uint32_t stream;
  const CONSTANT char *prefix; // A format to send first, whose conversions take `prefix_words`.
  const PRIVATE uint64_t *prefix_words;
  uint32_t prefix_count;

  // The first reading.
  const char *sent;   // How far it is. Afterwards, where the format ends or was cut.
  const char *gap;    // From here to `letter` is left out.
  const char *letter; // The end of the conversion that is being sent, or NULL outside one.
  arguments unchecked;
  bool was_cut;

  // The second reading.
  const char *served;
  arguments unsent;
  uint32_t stars; // Still to send of the current conversion, before its value.
  hc_class kind;  // HC_CLASS_INVALID once the value is sent.
  uint32_t bits;
  field current;
} source;

static inline bool is_servable(const hc_conversion *c) {
  bool has_position = c->position > 0 || (c->width.is_star && c->width.value > 0) ||
                      (c->precision.is_star && c->precision.value > 0);
  return c->kind >= HC_CLASS_PERCENT && c->kind <= HC_CLASS_STRING && !has_position &&
         c->vector_size < 0 && !c->overflows;
}

static inline bool check_arguments(arguments *list, const hc_conversion *c) {
  bool fit = true;
  for (uint32_t stars = c->width.is_star + c->precision.is_star; stars; --stars)
    fit &= check_argument(list, HC_CLASS_SIGNED, 32);
  return fit && (c->kind == HC_CLASS_PERCENT || check_argument(list, c->kind, c->bits));
}

// The host gets strings ready padded, and floats as double whatever their length modifier.
static inline const char *start_of_gap(const char *percent, const hc_conversion *c) {
  if (c->kind == HC_CLASS_STRING)
    return percent + 1;
  return c->kind == HC_CLASS_FLOAT ? c->length : c->letter;
}

static inline uint8_t next_format_byte(source *s) {
  if (*s->prefix)
    return (uint8_t)*s->prefix++;
  if (s->letter) {
    if (s->sent == s->gap) {
      s->sent = s->letter;
      s->letter = 0;
    }
  } else if (*s->sent == '%') {
    hc_conversion c = hc_read_conversion(s->sent);
    s->was_cut = !is_servable(&c) || !check_arguments(&s->unchecked, &c);
    if (s->was_cut)
      return 0;
    s->gap = start_of_gap(s->sent, &c);
    s->letter = c.letter;
  }
  uint8_t byte = (uint8_t)*s->sent;
  s->sent += byte != 0;
  return byte;
}

static inline uint64_t next_format_word(source *s) {
  uint64_t word = 0;
#pragma clang loop unroll(disable)
  for (uint32_t shift = 0; shift < 8 * HC_WORD_BYTES && s->stage == STAGE_FORMAT; shift += 8) {
    uint8_t byte = next_format_byte(s);
    word |= (uint64_t)byte << shift;
    if (!byte)
      s->stage = STAGE_ARGUMENTS;
  }
  return word;
}

static inline int32_t take_amount(source *s, hc_amount amount) {
  return amount.is_star ? (int32_t)take_argument(&s->unsent, HC_CLASS_SIGNED, 32) : amount.value;
}

static inline void open_string(source *s, const hc_conversion *c) {
  int32_t width = c->width.is_star || c->width.value > 0 ? take_amount(s, c->width) : 0;
  if (c->flags & HC_FLAG_LEFT && width > 0)
    width = -width;
  uint64_t layout = (uint32_t)width | (uint64_t)take_amount(s, c->precision) << 32;
  s->current = string_field(take_argument(&s->unsent, HC_CLASS_STRING, 64), layout);
}

static inline bool has_word(const source *s) {
  return s->stage != STAGE_ARGUMENTS || s->prefix_count || s->current.open ||
         s->kind != HC_CLASS_INVALID;
}

// Reads on to the next conversion that takes an argument, if the last one is done.
static inline bool find_word(source *s) {
  while (!has_word(s) && s->served < s->sent) {
    if (*s->served != '%') {
      ++s->served;
      continue;
    }
    hc_conversion c = hc_read_conversion(s->served);
    s->served = c.letter + 1;
    if (c.kind == HC_CLASS_STRING) {
      open_string(s, &c);
    } else if (c.kind != HC_CLASS_PERCENT) {
      s->stars = c.width.is_star + c.precision.is_star;
      s->kind = c.kind;
      s->bits = c.bits;
    }
  }
  return has_word(s);
}

static inline uint64_t next_scalar(source *s) {
  hc_class kind = s->stars ? HC_CLASS_SIGNED : s->kind;
  uint64_t value = take_argument(&s->unsent, kind, s->stars ? 32 : s->bits);
  if (s->stars)
    --s->stars;
  else
    s->kind = HC_CLASS_INVALID;
  return value;
}

static inline uint64_t next_word(source *s) {
  if (s->stage == STAGE_STREAM) {
    s->stage = STAGE_FORMAT;
    return s->stream;
  }
  if (s->stage == STAGE_FORMAT)
    return next_format_word(s);
  if (s->prefix_count) {
    --s->prefix_count;
    return *s->prefix_words++;
  }
  return s->current.open ? next_field_word(&s->current) : next_scalar(s);
}

uint64_t hc_print_format(uint32_t stream, const char *format, const uint32_t *values,
                         const CONSTANT uint8_t *types, const CONSTANT char *prefix,
                         const PRIVATE uint64_t *prefix_words, uint32_t prefix_count) {
  uint64_t buffer = hostcall_buffer();
  if (!buffer || !format || stream > HC_STREAM_STDERR)
    return PRINT_FAILED;
  source s = {.stream = stream,
              .prefix = prefix,
              .prefix_words = prefix_words,
              .prefix_count = prefix_count,
              .sent = format,
              .unchecked = {values, types},
              .served = format,
              .unsent = {values, types}};

  message m = open_message(buffer, HC_DESCRIPTOR_BEGIN);
  do
    while (find_word(&s) && has_room(&m))
      put_word(&m, next_word(&s));
  while (send_due(&m, has_word(&s), true));
  uint64_t result = close_message(&m);
  return s.was_cut ? PRINT_FAILED : result;
}
