// Clang's own lowering cuts a padded string short, has no %b, and takes a round trip for each call.
#include "mini.h"

KERNEL void k(int n, const char *s) {
  printf("[%12s] %#b %.2f\n", s, n, n * 0.25);
  printf("%s|%d\n", n > 1 ? "many" : s, n);
}

#ifdef HOST_REF
int main() { k(5, "ab"); }
#endif
