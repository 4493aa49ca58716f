// Prints whose format is known only at run time. Each lane reads its format twice: to send it,
// rewritten and cut where the host would go wrong, and then to send what its conversions take.
// As in field.h, every lane runs every step, and says whether it takes part.
#include "arguments.h"
#include "field.h"
#include "message.h"

typedef enum stage {
  STAGE_FORMAT,
  STAGE_FORMAT_END, // The current field is the format's last piece.
  STAGE_ARGUMENTS,
} stage;

typedef struct source {
  const char *format;
  arguments list;
  const PRIVATE uint64_t *prefix_words; // Sent before the arguments.
  uint32_t prefix_count;

  stage stage;
  uint32_t read;        // How much of the format. Its last byte is a letter that is not sent yet.
  uint32_t stars_read;  // Of the conversion after that, which is read anew for each argument.
  uint32_t conversions; // Those that take a value: counted up in the first reading, then down.
  bool was_cut;
  field current;
  partial_word word;
} source;

// What a lane finds next in its format.
typedef struct finding {
  hc_conversion conversion;
  const char *start; // The `%`, or the format's NUL.
  bool is_conversion;
  bool is_served;
  bool is_star; // The argument is not the conversion's value yet.
  uint64_t argument;
} finding;

static inline finding find_next(source *s, bool reads) {
  finding found;
  found.start = s->format + s->read;
  bool scans = reads;
  do {
    char next = *found.start;
    scans = scans && next && next != '%';
    found.start += scans;
  } while (any_lane(scans));
  found.is_conversion = *found.start == '%';
  // At the NUL, this reads nothing further.
  hc_conversion c = found.conversion = hc_read_plain_conversion(found.start + found.is_conversion);

  found.is_star = s->stars_read < (uint32_t)(c.width.is_star + c.precision.is_star);
  hc_class kind = found.is_star ? HC_CLASS_SIGNED : c.kind;
  uint32_t bits = found.is_star ? 32 : c.bits;
  hc_type type = next_type(&s->list, kind, bits);
  bool has_argument = c.kind > HC_CLASS_PERCENT && c.kind <= HC_CLASS_STRING && !c.overflows &&
                      hc_fits(kind, bits, type);
  found.is_served = has_argument || c.kind == HC_CLASS_PERCENT;
  found.argument = take_argument(&s->list, type, kind, reads && has_argument);
  return found;
}

// Opens the text up to the conversion's letter. The host gets strings ready padded, and floats as
// double, so what would say otherwise is left out.
static inline void open_piece(source *s, const finding *found) {
  const hc_conversion *c = &found->conversion;
  const char *begin = s->format + s->read - (s->read != 0);
  const char *end = c->kind == HC_CLASS_FLOAT ? c->length : c->letter;
  if (c->kind == HC_CLASS_STRING)
    end = found->start + 1;
  if (!found->is_served) {
    end = found->start;
    s->stage = STAGE_FORMAT_END;
    s->was_cut = found->is_conversion;
  }
  s->current.open = true;
  s->current.content = (uint64_t)begin;
  s->current.limit = (uint32_t)(end - begin);
}

static inline int32_t value_of(hc_amount amount, const finding *found) {
  return amount.is_star ? (int32_t)found->argument : amount.value;
}

// Each reading of a string's conversion brings a part of its layout.
static inline void lay_out_string(source *s, const finding *found) {
  const hc_conversion *c = &found->conversion;
  int32_t width = c->width.is_star || c->width.value > 0 ? value_of(c->width, found) : 0;
  if (!s->stars_read)
    s->current.width = c->flags & HC_FLAG_LEFT && width > 0 ? -width : width;
  if (s->stars_read == c->width.is_star)
    s->current.limit = (uint32_t)value_of(c->precision, found);
}

static inline void pass_conversion(source *s, const finding *found) {
  s->stars_read = 0;
  s->read = found->is_served ? (uint32_t)(found->conversion.letter + 1 - s->format) : s->read;
  if (found->is_served && found->conversion.kind != HC_CLASS_PERCENT)
    s->conversions += s->stage == STAGE_ARGUMENTS ? -1 : 1;
}

// Reads on by one argument. Returns whether `word` is then that argument, ready to send.
static inline bool read_on(source *s, bool reads) {
  finding found = find_next(s, reads);
  hc_class kind = found.conversion.kind;
  bool sends = reads && s->stage == STAGE_ARGUMENTS && kind != HC_CLASS_PERCENT;
  bool is_complete = reads && !(found.is_served && found.is_star);
  if (is_complete && s->stage == STAGE_FORMAT)
    open_piece(s, &found);
  if (sends && kind == HC_CLASS_STRING)
    lay_out_string(s, &found);
  if (sends && kind != HC_CLASS_STRING)
    s->word.bytes = found.argument;
  s->stars_read += reads;
  if (is_complete)
    pass_conversion(s, &found);
  open_string(&s->current, found.argument, sends && is_complete && kind == HC_CLASS_STRING);
  return sends && kind != HC_CLASS_STRING;
}

static inline bool has_word(const source *s) {
  return s->stage != STAGE_ARGUMENTS || s->current.open || s->prefix_count || s->conversions;
}

static inline void start_arguments(source *s) {
  s->stage = STAGE_ARGUMENTS;
  s->read = 0;
  s->list.next = 0;
}

static inline void step(source *s, message *m, bool goes) {
  bool is_idle = goes && !s->current.open;
  bool is_ready = is_idle && s->stage == STAGE_ARGUMENTS && s->prefix_count;
  if (is_ready)
    s->word.bytes = *s->prefix_words;
  s->prefix_words += is_ready;
  s->prefix_count -= is_ready;
  is_ready |= read_on(s, is_idle && !is_ready);

  bool fills = goes && s->current.open;
  fill_word(&s->word, &s->current, fills);
  // The format's pieces run on into each other; any other field ends its word with its NUL.
  bool has_ended = fills && !s->current.open && s->stage != STAGE_FORMAT;
  if (has_ended && s->stage == STAGE_FORMAT_END)
    start_arguments(s);
  if (is_ready || has_ended || s->word.bits == 64) {
    put_word(m, s->word.bytes);
    s->word = (partial_word){0, 0};
  }
}

// `prefix` is a format to send first, whose conversions take `prefix_words`.
uint64_t hc_print_format(uint32_t stream, const char *format, const uint32_t *values,
                         const CONSTANT uint8_t *types, const CONSTANT char *prefix,
                         const PRIVATE uint64_t *prefix_words, uint32_t prefix_count) {
  uint64_t buffer = hostcall_buffer();
  if (!buffer || !format || stream > HC_STREAM_STDERR)
    return PRINT_FAILED;
  source s = {.format = format,
              .list = {values, (const CONSTANT uint8_t *)uniform64((uint64_t)types), 0},
              .prefix_words = prefix_words,
              .prefix_count = prefix_count,
              .current = {.open = true, .limit = NO_LIMIT, .content = (uint64_t)prefix}};

  message m = open_message(buffer, HC_DESCRIPTOR_BEGIN);
  put_word(&m, stream);
  do {
    do
      step(&s, &m, has_word(&s) && has_room(&m));
    while (any_lane(has_word(&s) && has_room(&m)));
  } while (send_due(&m, has_word(&s), true));
  uint64_t result = close_message(&m);
  return s.was_cut ? PRINT_FAILED : result;
}
