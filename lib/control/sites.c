#include "control/control.h"

#include <fnmatch.h>
#include <string.h>

static bool matches(const char *pattern, const char *string) {
  return fnmatch(pattern, string, 0) == 0;
}

// Whether the pattern matches the whole, or all that follows one of its separators.
static bool matches_end(const char *pattern, const char *whole, const char *separator) {
  while (!matches(pattern, whole)) {
    whole = strstr(whole, separator);
    if (!whole)
      return false;
    whole += strlen(separator);
  }
  return true;
}

static const char *without_template_arguments(arena *pool, const char *name) {
  text plain = text_new(pool);
  int depth = 0;
  for (; *name; ++name) {
    if (!depth &&
        strncmp(name, "operator", strlen("operator")) == 0) { // Its signs are no brackets.
      size_t length = strlen("operator") + strspn(name + strlen("operator"), "<>=-");
      text_add(&plain, (span){name, length});
      name += length - 1;
      continue;
    }
    depth += *name == '<';
    text_repeat(&plain, *name, depth == 0);
    depth -= *name == '>';
  }
  return plain.bytes;
}

bool matches_name(const char *pattern, const char *scoped_name) {
  arena pool = {0};
  bool is_match = matches_end(pattern, scoped_name, "::") ||
                  matches_end(pattern, without_template_arguments(&pool, scoped_name), "::");
  arena_free(&pool);
  return is_match;
}

static bool matches_place(const char *pattern, hc_range lines, const site *s) {
  pattern += span_starts_with(span_of(pattern), "./") ? strlen("./") : 0;
  return *s->file && lines.first <= s->line && s->line <= lines.last &&
         (matches_end(pattern, s->file, "/") || matches_end(pattern, s->path, "/"));
}

// The pattern need not spell a final newline.
static bool matches_format(const char *pattern, const char *format) {
  arena pool = {0};
  span line = span_of(format);
  line.length -= line.length && format[line.length - 1] == '\n';
  bool is_match = matches(pattern, format) || matches(pattern, span_copy(&pool, line));
  arena_free(&pool);
  return is_match;
}

static bool matches_selector(const options *o, selector which, const site *s) {
  const char *pattern = o->patterns[which];
  switch (which) {
  case BY_FILE: return matches_place(pattern, o->lines, s);
  case BY_FUNCTION:
    return matches(pattern, s->function) || matches_name(pattern, s->scoped_function);
  case BY_FORMAT: return matches_format(pattern, s->format);
  default: return s->is_reached;
  }
}

unsigned matching_selectors(const options *o, const site *s) {
  unsigned bits = 0;
  for (selector each = 0; each < SELECTOR_COUNT; ++each)
    if (o->patterns[each] && matches_selector(o, each, s))
      bits |= 1U << each;
  return bits;
}

bool is_awake(const options *o, const site *s) {
  if (s->kind & HC_SITE_IF_FILTERED)
    return has_filter(o);
  if (s->kind & HC_SITE_DYING)
    return true;
  for (selector each = 0; each < SELECTOR_COUNT; ++each)
    if (o->patterns[each] && !matches_selector(o, each, s))
      return false;
  return o->settings.only != HC_ONLY_NONE;
}
