// A message of n words takes ceil(n / 7) round trips, one pop and one give-back.
// Its words are the control word, the format with its NUL, and the arguments.
//
// RUN: %{everywhere} --frontends=hip,plain %s \
// RUN:   -- --kernel three --arg i32:5 --block 32 --seeds 2 \
// RUN:      --stat 'round trips=1' --stat pops=1 --stat give-backs=1 \
// RUN:   -- --kernel scalars --arg i32:5 --seeds 2 \
// RUN:      --stat words=44 --stat 'round trips=8' --stat pops=4 --stat give-backs=4 \
// RUN:   -- --kernel strings --seeds 2 \
// RUN:      --stat 'extra trips=0' --stat messages=130 --stat pops=130 --stat give-backs=130
#include "mini.h"

KERNEL void three(int n) { printf("i=%d n=%d x=%f\n", (int)LANE, n, n * 0.25); }

// 7, 8, 14 and 15 words: 1, 2, 2 and 3 trips.
KERNEL void scalars(int n) {
  printf("%d%d%d%d\n", n, n, n, n);
  printf("%d%d%d%d%d\n", n, n, n, n, n);
  printf("%d%d%d%d%d%d%d%d%d%d\n", n, n, n, n, n, n, n, n, n, n);
  printf("%d%d%d%d%d%d%d%d%d%d%d\n", n, n, n, n, n, n, n, n, n, n, n);
}

// Every length over two packet boundaries, as the last argument and with one after it.
KERNEL void strings() {
  char text[132];
  for (unsigned length = 0; length < 130; ++length) {
    text[length] = '\0';
    if (length % 2)
      printf("%s\n", text);
    else
      printf("%s|%u\n", text, length);
    text[length] = (char)('a' + length % 26);
  }
}
