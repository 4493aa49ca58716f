// The source of the modules and code objects that each release stored with its default options.
// make.sh has the commands.
#include "check.h"

EXTERN_C DEV u64 __ockl_printf_begin(u64);
EXTERN_C DEV u64 __ockl_printf_append_string_n(u64, const char *, u64, unsigned);

// Another module calls it.
EXTERN_C DEV void old_helper(int n) { printf("old helper %d\n", n); }

KERNEL void old(const char *text, int n) {
  printf("[%-8s] %d %ld %.1f\n", text, n, -5L, n * 0.5);
  u64 handle = __ockl_printf_append_string_n(__ockl_printf_begin(0), "[%s]\n", 6, 0);
  __ockl_printf_append_string_n(handle, text, n, 1);
  printf(text, n);
  CHECK(n == 3);
}
