// Ways to put printf's result, and text that glibc cannot give, before the comparison with glibc.
#pragma once
#include "mini.h"

#if defined(HOST_REF)
#define IN_CONSTANT
#define IN_LDS
#elif defined(__HIP__)
#define IN_CONSTANT __attribute__((constant))
#define IN_LDS __attribute__((shared))
#else
#define IN_CONSTANT __attribute__((address_space(4)))
#define IN_LDS __attribute__((address_space(3), loader_uninitialized))
#endif

#define NOINLINE static DEV __attribute__((noinline, unused))

NOINLINE void show_result(int result) { printf(" -> %d\n", result); }

// No optimiser sees through this.
NOINLINE const char *hide(const char *string) {
  const char *volatile hidden = string;
  return hidden;
}

#ifdef AT_RUN_TIME // The device must read every format.
#define SHOW(format, ...) show_result(printf(hide(format), ##__VA_ARGS__))
#else
#define SHOW(...) show_result(printf(__VA_ARGS__))
#endif

// The print must write `text`, and return its length (SAYS) or -1 (FAILS).
#ifdef HOST_REF
#define SAYS(text, ...) SHOW("%s", text)
#define FAILS(text, ...) (fputs(text, stdout), show_result(-1))
#else
#define SAYS(text, ...) SHOW(__VA_ARGS__)
#define FAILS(text, ...) SHOW(__VA_ARGS__)
#endif
