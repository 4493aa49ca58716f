// A string that lacks its NUL and fills its last word runs on into the next append. That is one
// string to the host, so the sequence is not packed.
//
// RUN: %{plain} %s -- --arg str:abcdefgh --check CHECK --seeds 1
// CHECK:      out: [abcdefghtail]
// CHECK-NEXT: out: abcdefghtail
// CHECK-NEXT: out: 12345678 3
// CHECK-NEXT: exit: 0
#include "Inputs/sequence.h"

KERNEL void k(const char *text) {
  u64 length = 0;
  while (text[length])
    ++length;
  STRING(STRING(STRING(BEGIN(), "[%s]\n", 6, 0), text, length, 0), "tail", 5, 1);
  STRING(STRING(BEGIN(), text, length, 0), "tail\n", 6, 1);
  WORD(STRING(STRING(BEGIN(), "12345678", 8, 0), " %d\n", 5, 0), 3, 1);
}
