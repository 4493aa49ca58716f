// What the sources that prints.py writes have in common. They define ROWS and COLUMNS.
#include "mini.h"

#define GROUP static DEV __attribute__((noinline))

enum { STACK_BYTES = 256 };

struct row {
  u64 integers[COLUMNS];
  double reals[COLUMNS];
  float narrow[COLUMNS];
  int stars[COLUMNS];
  const char *strings[COLUMNS];
};

GROUP void report(int number, int result) {
  printf("#%d returned %d in %u\n", number, result, LANE);
}

#ifdef HOST_REF
#define NULL_STRING ""
using half = float;
#else
#define NULL_STRING ((const char *)0)
using half = _Float16;
using bfloat = __bf16;
template <class T, int N> using vector = T __attribute__((ext_vector_type(N)));
// For decltype: the type in which an expression is passed.
template <class T> DEV T value(T);

template <class... T> static DEV int wrapper(const char *format, T... arguments) {
  return printf(format, arguments...);
}

GROUP const char *hide(const char *format) {
  const char *volatile hidden = format;
  return hidden;
}

// Each lane then has its own format, at one address.
GROUP const char *copy(char (&stack)[STACK_BYTES], const char *format) {
  for (int i = 0; i < STACK_BYTES; ++i)
    if (!(stack[i] = format[i]))
      return stack;
  return format;
}

#ifdef __HIP__ // Its device functions cannot be variadic.
#define VARIADIC printf
#else
#define VARIADIC variadic
extern "C" int vprintf(const char *, __builtin_va_list);
static int variadic(const char *format, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, format);
  int result = vprintf(format, list);
  __builtin_va_end(list);
  return result;
}
#endif
#endif
