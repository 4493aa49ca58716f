// Fails with a message if its argument is not a valid string of options. hcprintf_enable runs it.
#include "control/control.h"

#include <stdio.h>

int main(int argc, char **argv) {
  arena pool = {0};
  text error = text_new(&pool);
  options parsed;
  bool is_valid = parse_options(argc > 1 ? argv[1] : NULL, &parsed, &error);
  fputs(error.bytes, stderr);
  arena_free(&pool);
  return !is_valid;
}
