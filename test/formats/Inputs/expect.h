// Ways to put printf's result, and text that glibc cannot give, before the comparison with glibc.
#pragma once
#include "mini.h"

#define NOINLINE static DEV __attribute__((noinline, unused))

NOINLINE void show_result(int result) { printf(" -> %d\n", result); }

// No optimiser sees through this.
NOINLINE const char *hide(const char *string) {
  const char *volatile hidden = string;
  return hidden;
}

#define SHOW(...) show_result(printf(__VA_ARGS__))

// The print must write `text`, and return its length (SAYS) or -1 (STOPS).
#ifdef HOST_REF
#define SAYS(text, ...) SHOW("%s", text)
#define STOPS(text, ...) (fputs(text, stdout), show_result(-1))
#else
#define SAYS(text, ...) SHOW(__VA_ARGS__)
#define STOPS(text, ...) SHOW(__VA_ARGS__)
#endif
