// One print for each part of the runtime: scalars, strings, padded strings, a format that is read
// at run time, and an assert.
#include "check.h"

KERNEL void k(int n, const char *text, const char *format) {
  printf("n=%d half=%.1f\n", n, n * 0.5);
  printf("%s|%d\n", text, n);
  printf("[%-6s] %d\n", text, n);
  printf(format, n);
  CHECK(n > 0);
}
