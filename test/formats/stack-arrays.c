// A stack array counts as constant only while nothing can have written to it.
// RUN: %{everywhere} --targets=gfx90a %s -- --arg u64:1
#include "mini.h"

KERNEL void arrays(u64 offset) {
  char kept[] = "never written, and longer than a word";
  const char *alias = kept;
  printf("%s\n", alias);
  printf("%s\n", alias);

  char indexed[] = "written through an index";
  indexed[offset] = 'X';
  printf("%s\n", indexed);

  char addressed[] = "written through an integer";
  *(char *)((u64)addressed + offset) = 'X';
  printf("%s\n", addressed);
}
