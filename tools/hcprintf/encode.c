// No quoting suits every way to a compiler: $(...) splits and expands its text but keeps quotes and
// backslashes, while make and @FILE take those out. So a pattern is written as in a URL.
#include "hcprintf/encode.h"

#include "hcprintf/cli.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MARK "encoded:"

char *cli_encode_option(const char *option) {
  char *encoded = cli_allocated(malloc(sizeof MARK + strlen(option) * strlen("%00")));
  char *end = stpcpy(encoded, MARK);
  for (const unsigned char *c = (const unsigned char *)option; *c; ++c)
    end += snprintf(end, sizeof "%00", isalnum(*c) || strchr("+,-./:=_", *c) ? "%c" : "%%%02X", *c);
  if (!strchr(encoded, '%'))
    memcpy(encoded, option, strlen(option) + 1);
  return encoded;
}
