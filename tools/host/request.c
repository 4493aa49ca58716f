// Takes `output`, which only a launch has, out of the options that the pass knows too.
#include "host/launch.h"

#include <ctype.h>
#include <string.h>

static span trimmed(const char *start, const char *end) {
  while (start < end && isspace((unsigned char)*start))
    ++start;
  while (start < end && isspace((unsigned char)end[-1]))
    --end;
  return (span){start, (size_t)(end - start)};
}

bool parse_request(const char *string, request *asked, text *error) {
  text overrides = text_new(error->pool);
  *asked = (request){0};
  for (const char *start = string, *end; *start; start = end + (*end == ';')) {
    end = start + strcspn(start, ";");
    const char *name_end = start + strcspn(start, "=;");
    span whole = trimmed(start, end);
    if (span_is(trimmed(start, name_end), "output")) {
      asked->output = span_copy(error->pool, trimmed(name_end + (name_end < end), end));
    } else if (whole.length) {
      text_add(&overrides, whole);
      text_add(&overrides, span_of(";"));
    }
  }
  if (asked->output && !*asked->output) {
    text_printf(error, "option 'output' needs a path, as in output=prints-%%p.txt");
    return false;
  }
  asked->overrides = overrides.bytes;
  if (parse_launch_options(asked->overrides, &asked->parsed, error))
    return true;
  if (strstr(error->bytes, "; valid options: "))
    text_printf(error, ", output");
  return false;
}
