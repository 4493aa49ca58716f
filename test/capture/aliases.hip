// A stack array is folded only where nothing can have written it. A distance to it is an alias too.
//
// RUN: %{both} %s -- --seeds 1
#include "mini.h"

struct relative {
  u64 offset;
};

static DEV __attribute__((noinline)) void poke(relative *to) {
  *(char *)((u64)to + to->offset) = 'J';
}

KERNEL void k() {
  char text[] = "hello";
  relative pointer = {(u64)text - (u64)&pointer};
  poke(&pointer);
  printf("%s %c\n", text, text[0]);
}
