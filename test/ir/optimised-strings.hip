// The optimiser rewrites each kind of strlen loop in its own way. Every sequence must still be packed:
// the old host misreads what follows a padded string that is sent as it is.
//
// RUN: clang++ -x c++ -w -DHOST_REF -I%{root}/test/Inputs %s -o %t && %t > %t.glibc
// RUN: for level in 1 2 z; do %{hip-ir} -O$level %s | %{opt} -passes=hcprintf,globaldce \
// RUN:   | %{execute} --arg i32:3 --arg str:text --host old | diff %t.glibc - || exit 1; done
// RUN: %{hip-ir} -O2 %s | %{run-pass} -pass-remarks=hcprintf -disable-output 2>&1 | not grep 'be packed'
#include "mini.h"

#define LONG "longer than the hundred rounds for which LLVM evaluates a loop to learn its count, "

static DEV void say(const char *format, const char *text, int n) { printf(format, text, n); }

// The optimiser tests `text` for null in place of the sum.
static DEV __attribute__((noinline)) void offsets(const char *text, int n) {
  printf("[%20s] %d\n", text + n, n);
  printf(text + LANE + 1, n);
}

KERNEL void k(int n, const char *text) {
  char own[] = "own";
  own[1] = (char)('a' + n);
  printf("[%-20s] %d\n", "literal", n);
  printf("[%20s] %d\n", "", n);
  printf("[%20s][%20s] %d\n", text, text, n);
  printf("[%20s] %d\n", own, n);
  printf("[%20s] %d\n", n > 1 ? "yes" : "nope", n);
  printf(n > 1 ? "[%20s] %d\n" : "other [%20s] %d\n", text, n);
  say("wrapped [%20s] %d\n", text, n);
  if (n > 2)
    printf("then [%20s] %d\n", text, n);
  else
    printf("else [%20s] %d\n", text, -n);
  for (int i = 0; i < n; ++i)
    printf("[%20s] %d\n", text + i, i);
  offsets(text, n);
  printf("[%20s] %hhd %ld %f\n", &"an offset"[3], (char)-n, (long)-n, n * 0.5);
  printf(LONG LONG "[%20s] %d\n", text, n);
  printf("[%.*s] %d\n", n, LONG LONG, n);
}

#ifdef HOST_REF
int main() { k(3, "text"); }
#endif
