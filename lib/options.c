#include "options.h"

#include "device/program.h"

#include <ctype.h>
#include <string.h>

typedef enum option_form { ONE_OF, ANY_OF, GPU_NAME, RANGES, COUNT } option_form;

typedef struct option {
  const char *name;
  option_form form;
  size_t field;
  // For ONE_OF, the value stored is `first` plus the index. For ANY_OF, "none" comes first, and
  // each other value is a bit.
  // For the other forms, `values` is what an error shows, and `first` the highest number.
  const char *values[6];
  unsigned first;
} option;

static const option OPTIONS[] = {
    {"inline", ONE_OF, offsetof(options, inlining), {"auto", "always", "never"}, 0},
    {"protocol", ONE_OF, offsetof(options, protocol), {"auto", "stack", "phase"}, 0},
    {"strip", ONE_OF, offsetof(options, strip), {"none", "prints", "all"}, 0},
    {"prefix",
     ANY_OF,
     offsetof(options, prefix),
     {"none", "location", "thread", "clock", "function"},
     0},
    {"only", ONE_OF, offsetof(options, only), {"all", "wave", "block", "grid"}, 0},
    {"traps", ONE_OF, offsetof(options, report_traps), {"keep", "report"}, 0},
    {"remarks", ONE_OF, offsetof(options, remarks), {"off", "on"}, 0},
    {"cpu", GPU_NAME, offsetof(options, cpu), {"a GPU's name, such as gfx90a or gfx1100"}, 0},
    {"code-object", ONE_OF, offsetof(options, code_object), {"4", "5", "6"}, 4},
    {"whole-program", ONE_OF, offsetof(options, whole_program), {"off", "on"}, 0},
    {"block",
     RANGES,
     offsetof(options, blocks),
     {"all", "or X[,Y[,Z]] with a number or a range for each, as in block=5 or block=0-3,1"},
     UINT32_MAX},
    {"thread",
     RANGES,
     offsetof(options, threads),
     {"all", "or X[,Y[,Z]] with a number or a range from 0 to 1023 for each, as in thread=77 or "
             "thread=64-127,0"},
     1023},
    {"limit",
     COUNT,
     offsetof(options, limit),
     {"none", "or a number from 1 to 1000000000, as in limit=10"},
     1000000000},
    {"join", ONE_OF, offsetof(options, join_lines), {"none", "lines"}, 0},
    {"host", ONE_OF, offsetof(options, own_host), {"hip", "own"}, 0},
};
enum { OPTION_COUNT = sizeof OPTIONS / sizeof *OPTIONS };

static bool is_blank(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

static span trimmed(span s) {
  for (; s.length && is_blank(s.bytes[0]); --s.length)
    ++s.bytes;
  while (s.length && is_blank(s.bytes[s.length - 1]))
    --s.length;
  return s;
}

// Takes what precedes the first `separator` off `rest`, whose bytes are NULL after the last part.
static span take_part(span *rest, char separator) {
  span part = *rest;
  const char *end = memchr(part.bytes, separator, part.length);
  if (end)
    part.length = (size_t)(end - part.bytes);
  *rest = end ? (span){end + 1, rest->length - part.length - 1} : (span){0};
  return trimmed(part);
}

static bool bad_value(const option *o, span value, text *error) {
  text_printf(error, "invalid value ");
  text_add_quoted(error, value);
  text_printf(error, " for option '%s'; valid values: ", o->name);
  for (size_t i = 0; o->values[i]; ++i)
    text_printf(error, "%s%s", i ? ", " : "", o->values[i]);
  return false;
}

static bool find_value(const option *o, span value, unsigned *index, text *error) {
  for (*index = 0; o->values[*index]; ++*index)
    if (span_is(value, o->values[*index]))
      return true;
  return bad_value(o, value, error);
}

static bool parse_set(const option *o, span list, unsigned *bits, text *error) {
  for (*bits = 0; list.bytes;) {
    unsigned index;
    if (!find_value(o, take_part(&list, ','), &index, error))
      return false;
    *bits |= 1U << index >> 1;
  }
  return true;
}

static bool parse_gpu(const option *o, span value, char *name, text *error) {
  size_t digit = strlen("gfx");
  bool valid = span_starts_with(value, "gfx") && value.length >= digit + 3 &&
               value.length < CPU_NAME_BYTES && isdigit((unsigned char)value.bytes[digit]);
  for (size_t i = 0; valid && i < value.length; ++i)
    valid = isalnum((unsigned char)value.bytes[i]) || value.bytes[i] == '-';
  if (!valid)
    return bad_value(o, value, error);
  memcpy(name, value.bytes, value.length);
  name[value.length] = 0;
  return true;
}

static bool read_number(span digits, uint32_t most, uint32_t *number) {
  uint64_t value = 0;
  for (size_t i = 0; i < digits.length && value <= most; ++i) {
    unsigned digit = (unsigned)digits.bytes[i] - '0';
    value = digit < 10 ? value * 10 + digit : UINT64_MAX;
  }
  *number = (uint32_t)value;
  return digits.length && value <= most;
}

// "7", "64-127", or nothing.
static bool read_range(span written, uint32_t most, range *r) {
  *r = (range){.is_given = written.length != 0};
  span first = take_part(&written, '-');
  return !r->is_given || (read_number(first, most, &r->first) &&
                          read_number(written.bytes ? trimmed(written) : first, most, &r->last) &&
                          r->first <= r->last);
}

static bool parse_ranges(const option *o, span value, range *ranges, text *error) {
  span rest = span_is(value, "all") ? (span){0} : value;
  bool is_valid = !rest.bytes || strspn(span_copy(error->pool, value), ", ") < value.length;
  for (size_t i = 0; i < DIMENSIONS; ++i)
    is_valid &= read_range(rest.bytes ? take_part(&rest, ',') : span_of(""), o->first, &ranges[i]);
  return (is_valid && !rest.bytes) || bad_value(o, value, error);
}

static bool parse_count(const option *o, span value, unsigned *count, text *error) {
  *count = 0;
  return span_is(value, "none") || (read_number(value, o->first, count) && *count) ||
         bad_value(o, value, error);
}

static bool parse_value(const option *o, span value, options *parsed, text *error) {
  void *field = (char *)parsed + o->field;
  if (o->form == GPU_NAME)
    return parse_gpu(o, value, field, error);
  if (o->form == RANGES)
    return parse_ranges(o, value, field, error);
  if (o->form == COUNT)
    return parse_count(o, value, field, error);
  if (o->form == ANY_OF)
    return parse_set(o, value, field, error);
  unsigned index;
  if (!find_value(o, value, &index, error))
    return false;
  *(unsigned *)field = o->first + index;
  return true;
}

static bool parse_option(span assignment, options *parsed, text *error) {
  span name = take_part(&assignment, '=');
  span value = assignment.bytes ? trimmed(assignment) : span_of("");
  for (size_t i = 0; i < OPTION_COUNT; ++i)
    if (span_is(name, OPTIONS[i].name))
      return parse_value(&OPTIONS[i], value, parsed, error);
  text_printf(error, "unknown option ");
  text_add_quoted(error, name);
  text_printf(error, "; valid options: ");
  for (size_t i = 0; i < OPTION_COUNT; ++i)
    text_printf(error, "%s%s", i ? ", " : "", OPTIONS[i].name);
  return false;
}

bool parse_options(const char *string, options *parsed, text *error) {
  *parsed = (options){0};
  for (span rest = span_of(string ? string : ""); rest.bytes;) {
    span assignment = take_part(&rest, ';');
    if (assignment.length && !parse_option(assignment, parsed, error))
      return false;
  }
  bool conflicts = parsed->own_host && parsed->protocol == HC_PROTOCOL_STACK;
  if (conflicts)
    text_printf(error, "host=own speaks only the phase protocol; leave out protocol=stack");
  return !conflicts;
}

bool drops_lines(const options *o) {
  bool has_range = false;
  for (size_t i = 0; i < DIMENSIONS; ++i)
    has_range |= o->blocks[i].is_given || o->threads[i].is_given;
  return has_range || o->only != ONLY_ALL || o->limit;
}

bool shapes_lines(const options *o) { return o->prefix || o->join_lines; }
