// Both runtimes step over a string by the count printed, which shifts the arguments after a padded
// or cut one. With the plugin their formatter still says what glibc says.
// RUN: %{hip5} %{ours} %s -o %t
// RUN: %t reference > %t.expected
// RUN: %{exec-gfx90a} %t | diff %t.expected -
// RUN: %if full %{ %{hip6-gfx1100} %{ours} %s -o %t %}
// RUN: %if full %{ %{exec-gfx1100} %t | diff %t.expected - %}
#include "formats.h"

__host__ __device__ void print_lines(int n) {
  printf("[%12s] %d\n", "ab", n);
  printf("[%-9s] %d\n", "xyz", n + 1);
  printf("[%.2s] %d\n", "longer than eight", n + 2);
  const char *text = &"chosen while the kernel runs"[n];
  printf("[%40s] [%-40s] %d\n", text, text, n);
  printf("[%*.*s] [%*s] [%.*s] %d\n", 4 * n, n, text, -10 * n, text, -n, text, n);
  printf("%2$s, %1$d and %2$.3s\n", n, text);
  printf(n > 2 ? "[%20.4s] %d\n" : "[%-20.4s] %d\n", text, n);
}
