// A long has the host's size, which on Windows is 32 bits.
//
// DEFINE: %{says} = -Wno-format %s -o %t.hsaco && hcprintf run %t.hsaco --arg i32:3 | grep -x
// RUN: for level in 0 2; do \
// RUN:   %{hip-device} --offload-arch=gfx90a -O$level --target=x86_64-pc-windows-msvc %{says} \
// RUN:     -e '-3 -1 -1 ffffffff 4294967295 4294967293' || exit 1; \
// RUN:   %{hip-device} --offload-arch=gfx90a -O$level -fshort-wchar %{says} \
// RUN:     -e '-3 -1 4294967295 ffffffffffffffff 4294967295 4294967293' || exit 1; done
//
// The device knows that too, where it reads the format itself.
// RUN: for level in 0 2; do \
// RUN:   %{hip-device} --offload-arch=gfx90a -O$level --target=x86_64-pc-windows-msvc -DUNKNOWN %{says} \
// RUN:     -e '-3 -1 -1 ffffffff 4294967295 4294967293' || exit 1; done
#include "mini.h"

#ifdef UNKNOWN
DEV char format[] = "%ld %ld %ld %lx %lld %lld\n";
#else
#define format "%ld %ld %ld %lx %lld %lld\n"
#endif

KERNEL void k(int n) {
  printf(format, (long)-n, -1L, (long)4294967295LL, -1L, 4294967295LL, (long long)(unsigned)-n);
}
