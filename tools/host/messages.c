#include "host/library.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Not through `stderr`, which the program may have closed, and in one write, so that the lines of
// several processes do not mix.
void report(const char *severity, const char *format, ...) {
  char *message;
  va_list arguments;
  va_start(arguments, format);
  int length = vasprintf(&message, format, arguments);
  va_end(arguments);
  if (length < 0)
    return;
  dprintf(STDERR_FILENO, "hcprintf: %s: %s\n", severity, message);
  free(message);
}
