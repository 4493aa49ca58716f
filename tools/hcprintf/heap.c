// Text on the heap. The command has nothing to save when memory runs out, so it just ends.
#include "hcprintf/cli.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void *cli_allocated(void *memory) {
  if (!memory)
    exit(cli_error("out of memory"));
  return memory;
}

char *cli_format(const char *format, ...) {
  char *text;
  va_list arguments;
  va_start(arguments, format);
  int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  return cli_allocated(length < 0 ? NULL : text);
}
