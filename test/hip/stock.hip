// Clang's own lowering, on AMD's device libraries, runs on the same instrument. For ordinary
// formats it prints what ours does, and both print what glibc does.
// REQUIRES: device-libs, full
// RUN: %{hip5} %{libraries} %s -o %t
// RUN: %t reference > %t.expected
// RUN: %{exec-gfx90a} %t | diff %t.expected -
// RUN: %if full %{ %{hip5} %{ours} %s -o %t %}
// RUN: %if full %{ %{exec-gfx90a} %t | diff %t.expected - %}
//
// RUN: %if full %{ %{hip6-gfx1100} %{libraries} %s -o %t %}
// RUN: %if full %{ %{exec-gfx1100} %t | diff %t.expected - %}
// RUN: %{hip6-gfx1100} %{ours} %s -o %t
// RUN: %{exec-gfx1100} %t | diff %t.expected -
#include "formats.h"

__host__ __device__ void print_lines(int n) {
  printf("no conversion, 100%%\n");
  printf("%d %i %u %o %x %X %c\n", -n, n, -n, 9 * n, 77 * n, 77 * n, 'a' + n);
  printf("%hhd %hd %ld %llu %zu\n", (signed char)-n, (short)-n, -1L * n, ~0ULL - n, sizeof n * n);
  printf("%f %.2e %G %a\n", 0.5f * n, 1e10 * n, 1e-10 * n, 0.25 * n);
  printf("[%5d] [%-5d] [%05d] [%+d] [%#x] [%*d]\n", n, n, n, n, n, 2 * n, n);
  printf("%s, %s and %p\n", "constant",
         &"a string that needs more than the seven words of a packet"[n], (void *)(0x1000L * n));
  printf("%d %d %d %d %d %d %d %d %d\n", n, n + 1, n + 2, n + 3, n + 4, n + 5, n + 6, n + 7, n + 8);
  printf("%d bytes\n", printf("%d\n", 1000 * n));
}
