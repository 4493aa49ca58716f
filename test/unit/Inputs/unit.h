// Checks that name their line and carry on. main() returns `failures != 0`.
#ifndef HCPRINTF_TEST_UNIT_H
#define HCPRINTF_TEST_UNIT_H

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static unsigned failures;

static inline void check_text(int line, const char *found, const char *expected) {
  if (strcmp(found, expected) == 0)
    return;
  fprintf(stderr, "line %d:\n  found    %s\n  expected %s\n", line, found, expected);
  ++failures;
}

#define CHECK_TEXT(found, expected) check_text(__LINE__, found, expected)
#define CHECK(condition) CHECK_TEXT((condition) ? "true" : "false: " #condition, "true")

#endif
