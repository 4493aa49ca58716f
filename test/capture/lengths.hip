// A length is dropped only where it is proven to be that very string's. Otherwise it is a bound,
// and the sequence is still packed: one round trip each.
//
// RUN: %{both} %s -- --arg 'str:hello world' --arg str:abc --seeds 2 --stat 'round trips=7'
#include "Inputs/sequence.h"

#define MEASURE(string)                                                                            \
  const char *end = (string);                                                                      \
  while (*end++)                                                                                   \
    ;                                                                                              \
  u64 length = end - (string)
#define SAY(string, length) STRING(STRING(BEGIN(), "[%s]\n", 6, 0), string, length, 1)

KERNEL void k(const char *a, const char *b) {
  {
    MEASURE(a);
    SAY(a, length);
  }
  {
    MEASURE(b);
    SAY(a, length);
  }
  {
    MEASURE(a + 2);
    SAY(a, length);
  }
  {
    MEASURE(a);
    SAY(a, length - 3);
  }
  {
    MEASURE(a);
    SAY(a, (unsigned char)(length + 250));
  }
  {
    char own[8] = "abc";
    MEASURE(own);
    own[3] = own[4] = b[0];
    SAY(own, length);
  }
  // A length may cut a format too.
  WORD(STRING(BEGIN(), "%d\nand no more", 3, 0), b[0], 1);
}
