// AddressSanitizer checks the program's accesses, and none of the runtime's, even where it is inlined.
// The simulator has no shadow memory, so a kernel that runs has checked nothing.
//
// RUN: sanitized() { %{hip-device} --offload-arch=gfx942:xnack+ -O2 -Xclang -fsanitize=address \
// RUN:   -Xclang -mllvm -Xclang -asan-globals=0 "$@" %s; }
// RUN: for options in inline=auto 'inline=always;limit=5;prefix=thread'; do \
// RUN:   export HCPRINTF_OPTIONS=$options; \
// RUN:   sanitized -DSTORES -S -emit-llvm -o - | grep 'call void @__asan_report' | count 1; \
// RUN:   sanitized -o %t.hsaco; \
// RUN:   hcprintf run %t.hsaco --kernel k --arg buf:4 --arg u32:3 --arg str:text | grep '3 1.5 text ad$'; done
#include "mini.h"

#define HANDLER extern "C" DEV __attribute__((used, no_sanitize("address"))) void
HANDLER __asan_init() {}
HANDLER __asan_version_mismatch_check_v8() {}

KERNEL void k([[maybe_unused]] unsigned *out, unsigned n, const char *s) {
  char local[4] = {'a', (char)('a' + n), 0};
  printf("%u %.1f %s %s\n", n, n / 2.0, s, local);
#ifdef STORES
  *out = n;
#endif
}
