#include "control/control.h"
#include "device/program.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct option option;
typedef bool value_parser(const option *o, span value, options *parsed, text *error);

typedef enum option_use {
  AT_LAUNCH_TOO,
  WHEN_COMPILING,
  OF_THE_COMPILER // It describes the compilation, and so is not recorded in a module.
} option_use;

struct option {
  const char *name;
  option_use use;
  value_parser *parse;
  size_t field;
  const char *values[6]; // What an error shows. The first is the default.
  uint64_t bound;        // For a choice, what its first value stores. Otherwise the highest number.
};

static const hc_range EVERYTHING = {0, UINT64_MAX};

static void *field_of(const option *o, options *parsed) { return (char *)parsed + o->field; }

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
  const char *end = part.bytes ? memchr(part.bytes, separator, part.length) : NULL;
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

static bool parse_choice(const option *o, span value, options *parsed, text *error) {
  unsigned *choice = field_of(o, parsed);
  bool is_found = find_value(o, value, choice, error);
  *choice += o->bound;
  return is_found;
}

// Each value after the first is a bit.
static bool parse_set(const option *o, span value, options *parsed, text *error) {
  unsigned *bits = field_of(o, parsed);
  for (*bits = 0; value.bytes;) {
    unsigned index;
    if (!find_value(o, take_part(&value, ','), &index, error))
      return false;
    *bits |= 1U << index >> 1;
  }
  return true;
}

static bool parse_gpu(const option *o, span value, options *parsed, text *error) {
  size_t digit = strlen("gfx");
  bool valid = span_starts_with(value, "gfx") && value.length >= digit + 3 &&
               value.length < CPU_NAME_BYTES && isdigit((unsigned char)value.bytes[digit]);
  for (size_t i = 0; valid && i < value.length; ++i)
    valid = isalnum((unsigned char)value.bytes[i]) || value.bytes[i] == '-';
  if (!valid)
    return bad_value(o, value, error);
  memcpy(parsed->cpu, value.bytes, value.length);
  parsed->cpu[value.length] = 0;
  return true;
}

static bool read_number(span digits, uint64_t most, uint64_t *number) {
  *number = 0;
  for (size_t i = 0; i < digits.length; ++i) {
    unsigned digit = (unsigned)digits.bytes[i] - '0';
    if (digit > 9 || *number > (most - digit) / 10)
      return false;
    *number = *number * 10 + digit;
  }
  return digits.length;
}

// "7" or "64-127".
static bool read_range(span written, uint64_t most, hc_range *r) {
  span first = take_part(&written, '-');
  return read_number(first, most, &r->first) &&
         read_number(written.bytes ? trimmed(written) : first, most, &r->last) &&
         r->first <= r->last;
}

static bool parse_range(const option *o, span value, options *parsed, text *error) {
  hc_range *range = field_of(o, parsed);
  *range = EVERYTHING;
  return span_is(value, "all") || read_range(value, o->bound, range) || bad_value(o, value, error);
}

static bool parse_coordinates(const option *o, span value, options *parsed, text *error) {
  hc_range *ranges = field_of(o, parsed);
  span rest = span_is(value, "all") ? (span){0} : value;
  bool is_valid = !rest.bytes || strspn(span_copy(error->pool, value), ", ") < value.length;
  for (size_t i = 0; i < HC_DIMENSIONS; ++i) {
    span written = rest.bytes ? take_part(&rest, ',') : rest;
    ranges[i] = EVERYTHING;
    is_valid &= !written.length || read_range(written, o->bound, &ranges[i]);
  }
  return (is_valid && !rest.bytes) || bad_value(o, value, error);
}

static bool parse_limit(const option *o, span value, options *parsed, text *error) {
  uint64_t count = 0;
  bool is_valid = span_is(value, "none") || (read_number(value, o->bound, &count) && count);
  parsed->settings.limit = (uint32_t)count;
  return is_valid || bad_value(o, value, error);
}

// For fnmatch, which knows neither C's \n and \t nor \x3b for a `;`.
static const char *with_escapes_read(arena *pool, span written) {
  text pattern = text_new(pool);
  for (const char *at = span_copy(pool, written); *at; ++at) {
    text_repeat(&pattern, *at, 1);
    if (*at != '\\' || !at[1])
      continue;
    char quoted = *++at;
    if (quoted == 'x' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
      quoted = (char)strtol((char[]){at[1], at[2], 0}, NULL, 16);
      at += 2;
    } else if (quoted == 'n' || quoted == 't') {
      quoted = quoted == 'n' ? '\n' : '\t';
    }
    text_repeat(&pattern, quoted, 1);
  }
  return pattern.bytes;
}

static bool parse_pattern(const option *o, span value, options *parsed, text *error) {
  const char **pattern = field_of(o, parsed);
  *pattern = span_is(value, "*") ? NULL : with_escapes_read(error->pool, value);
  return value.length || bad_value(o, value, error);
}

static bool parse_place(const option *o, span value, options *parsed, text *error) {
  const char *place = span_copy(error->pool, value);
  const char *colon = strrchr(place, ':');
  parsed->lines = EVERYTHING;
  if (!colon || strpbrk(colon, "/\\]")) // It is a drive's, or is in a class such as [[:digit:]].
    return parse_pattern(o, value, parsed, error);
  span file = trimmed((span){place, (size_t)(colon - place)});
  parsed->patterns[BY_FILE] = with_escapes_read(error->pool, file);
  return (file.length && read_range(span_of(colon + 1), o->bound, &parsed->lines)) ||
         bad_value(o, value, error);
}

#define AT(field) offsetof(options, field)

// clang-format off
static const option OPTIONS[OPTION_COUNT] = {
    // The selectors come first, in their order.
    {"file", AT_LAUNCH_TOO, parse_place, AT(patterns[BY_FILE]),
     {"*", "or PATTERN[:LINE[-LINE]], as in file=scan.hip or file=*.h:10-20"}, UINT32_MAX},
    {"function", AT_LAUNCH_TOO, parse_pattern, AT(patterns[BY_FUNCTION]),
     {"*", "or a shell pattern, as in function=load_*"}, 0},
    {"format", AT_LAUNCH_TOO, parse_pattern, AT(patterns[BY_FORMAT]),
     {"*", "or a shell pattern, as in format=*overflow*"}, 0},
    {"kernel", AT_LAUNCH_TOO, parse_pattern, AT(patterns[BY_KERNEL]),
     {"*", "or a shell pattern, as in kernel=*reduce*"}, 0},
    {"only", AT_LAUNCH_TOO, parse_choice, AT(settings.only),
     {"all", "wave", "block", "grid", "none"}, 0},
    {"block", AT_LAUNCH_TOO, parse_coordinates, AT(settings.blocks),
     {"all", "or X[,Y[,Z]] with a number or a range for each, as in block=5 or block=0-3,1"},
     UINT32_MAX},
    {"thread", AT_LAUNCH_TOO, parse_coordinates, AT(settings.threads),
     {"all", "or X[,Y[,Z]] with a number or a range from 0 to 1023 for each, as in thread=77 or "
             "thread=64-127,0"}, 1023},
    {"index", AT_LAUNCH_TOO, parse_range, AT(settings.index),
     {"all", "or a number or a range, as in index=717 or index=0-3"}, INT64_MAX},
    {"limit", AT_LAUNCH_TOO, parse_limit, 0,
     {"none", "or a number from 1 to 1000000000, as in limit=10"}, 1000000000},
    {"prefix", AT_LAUNCH_TOO, parse_set, AT(prefix),
     {"none", "location", "thread", "clock", "function"}, 0},
    {"control", WHEN_COMPILING, parse_choice, AT(at_launch), {"fixed", "launch"}, 0},
    {"host", WHEN_COMPILING, parse_choice, AT(own_host), {"hip", "own"}, 0},
    {"join", WHEN_COMPILING, parse_choice, AT(join_lines), {"none", "lines"}, 0},
    {"traps", WHEN_COMPILING, parse_choice, AT(report_traps), {"keep", "report"}, 0},
    {"strip", WHEN_COMPILING, parse_choice, AT(strip), {"none", "prints", "all"}, 0},
    {"inline", WHEN_COMPILING, parse_choice, AT(inlining), {"auto", "always", "never"}, 0},
    {"protocol", WHEN_COMPILING, parse_choice, AT(protocol), {"auto", "stack", "phase"}, 0},
    {"remarks", OF_THE_COMPILER, parse_choice, AT(remarks), {"off", "on"}, 0},
    {"cpu", OF_THE_COMPILER, parse_gpu, 0, {"a GPU's name, such as gfx90a or gfx1100"}, 0},
    {"code-object", OF_THE_COMPILER, parse_choice, AT(code_object), {"4", "5", "6"}, 4},
    {"whole-program", OF_THE_COMPILER, parse_choice, AT(whole_program), {"off", "on"}, 0},
};
// clang-format on

static bool parse_option(span assignment, option_use most, options *parsed, text *error) {
  span name = take_part(&assignment, '=');
  size_t i = 0;
  while (i < OPTION_COUNT && !span_is(name, OPTIONS[i].name))
    ++i;
  if (i < OPTION_COUNT && OPTIONS[i].use <= most) {
    parsed->given[i] = assignment.bytes ? trimmed(assignment) : span_of("");
    return OPTIONS[i].parse(&OPTIONS[i], parsed->given[i], parsed, error);
  }
  text_printf(error, i < OPTION_COUNT ? "only the compiler takes the option " : "unknown option ");
  text_add_quoted(error, name);
  if (span_is(name, "output"))
    text_printf(error, ", which only 'hcprintf with' takes");
  else if (!assignment.bytes && i == OPTION_COUNT)
    text_printf(error, " (in a pattern, write \\x3b for a semicolon)");
  text_printf(error, "; valid options: ");
  for (i = 0; i < OPTION_COUNT && OPTIONS[i].use <= most; ++i)
    text_printf(error, "%s%s", i ? ", " : "", OPTIONS[i].name);
  return false;
}

static bool parse_all(const char *string, option_use most, options *parsed, text *error) {
  *parsed = (options){.settings.index = EVERYTHING, .lines = EVERYTHING};
  for (size_t i = 0; i < HC_DIMENSIONS; ++i)
    parsed->settings.blocks[i] = parsed->settings.threads[i] = EVERYTHING;
  for (span rest = span_of(string ? string : ""); rest.bytes;) {
    span assignment = take_part(&rest, ';');
    if (assignment.length && !parse_option(assignment, most, parsed, error))
      return false;
  }
  return true;
}

bool parse_options(const char *string, options *parsed, text *error) {
  if (!parse_all(string, OF_THE_COMPILER, parsed, error))
    return false;
  bool conflicts = parsed->own_host && parsed->protocol == HC_PROTOCOL_STACK;
  if (conflicts)
    text_printf(error, "host=own speaks only the phase protocol; leave out protocol=stack");
  return !conflicts;
}

bool parse_launch_options(const char *string, options *parsed, text *error) {
  return parse_all(string, AT_LAUNCH_TOO, parsed, error);
}

static bool is_default(const options *o, size_t index) {
  return !o->given[index].bytes || span_is(o->given[index], OPTIONS[index].values[0]);
}

static void write_option(text *to, const options *o, size_t index) {
  text_printf(to, "%s=", OPTIONS[index].name);
  text_add(to, o->given[index]);
}

void write_selector(text *to, const options *o, selector which) { write_option(to, o, which); }

void write_options(text *to, const options *o) {
  size_t start = to->length;
  for (size_t i = 0; OPTIONS[i].use != OF_THE_COMPILER; ++i) {
    if (is_default(o, i))
      continue;
    text_repeat(to, ';', to->length > start);
    write_option(to, o, i);
  }
}

bool has_filter(const options *o) {
  for (size_t i = 0; OPTIONS[i].parse != parse_limit; ++i) // They are those before it.
    if (!is_default(o, i))
      return true;
  return false;
}
