// Padded and cut strings with arguments after them, from every kind of memory.
// RUN: %{both} %s -- --arg i32:3 --arg 'str:from the host' --block 3
#include "Inputs/expect.h"

DEV char in_global[] = "in global memory";
IN_CONSTANT char in_constant[] = "in constant memory";
static IN_LDS char in_lds[3][16];

struct record {
  int id;
  char name[6];
  const char *note;
};
static DEV const record records[] = {{1, "first", "a note"}, {2, "", "100%"}};

#define LAYOUTS(string)                                                                            \
  SHOW("[%s] %d [%-20s] %d [%20s] %d [%.3s] %d [%*.*s] %d [%*.*s] %d\n", string, n, string, n + 1, \
       string, n + 2, string, n + 3, 3 * n, n + (int)LANE, string, n + 4, -9 * n, -n, string, n)

KERNEL void strings(int n, const char *argument) {
  char in_private[16];
  for (unsigned i = 0; i < 16; ++i)
    in_lds[LANE][i] = in_private[i] = i < 7 + LANE ? 'a' + n + i : 0;
  LAYOUTS("a literal, 50% off");
  LAYOUTS(argument);
  LAYOUTS(in_global);
  LAYOUTS(in_constant);
  LAYOUTS(in_private + 1);
  LAYOUTS(in_lds[LANE]);
  SHOW(hide("[%9.4s] [%-12s] [%s] [%s] %d\n"), in_lds[LANE], in_private, in_constant, in_global, n);
  SHOW("[%7s] [%-7s] [%3s] [%s] [%s] %d\n", records[0].name, records[0].note + 2, records[1].name,
       records[1].note, records[LANE & 1].name, n);

  // What is printed is what the string held at the time.
  char changing[] = "before";
  SHOW("%s\n", changing);
  changing[n] = 0;
  SHOW("%s\n", changing);
  SHOW("%s|%s\n", changing, (changing[0] = 'B', "then"));

  // A null string is empty, as on AMD's host, where glibc has "(null)".
  const char *null = n ? nullptr : argument;
  SAYS("[] [     ] [] 3\n", "[%s] [%5s] [%.2s] %d\n", null, null, null, n);
  SAYS("[] [     ] 3\n", "[%s] [%-5s] %d\n", (char *)0, (char *)0, n);
  SAYS("[] [   ] [] 3\n", hide("[%s] [%*s] [%s] %d\n"), null, n, null, (char *)0, n);
}
