// For the run of a million lines that docs/contributing.md describes.
#include "mini.h"

KERNEL void many(unsigned lines) {
  static const char text[] = "up to sixty bytes, so that a line takes one or two packets...";
  for (unsigned line = 0; line < lines; ++line)
    printf("%u.%u: %u %s\n", BLOCK, LANE, line, text + (BLOCK + LANE + line) % 61);
}
