// Text is read and sent in words of eight bytes, seven to a slot. Here it ends at every place in a
// word and a slot. The host's text ends with its allocation, so a read past the NUL would fault.
// RUN: %{plain} %s \
// RUN:   -- --kernel strings --block 9 --seeds 1 \
// RUN:      --arg 'str:A string of more than one slot, with bytes above 127 in it: ¥ and À.' \
// RUN:   -- --kernel near_formats --block 2 --seeds 1 \
// RUN:   -- --kernel host_formats --seeds 1 \
// RUN:      --arg 'str:Text before, ¥ À %%d and enough between to fill words %%x%%%%, and after it.'
#include "Inputs/expect.h"

static IN_LDS char in_lds[2][96];

NOINLINE const char *end_of(const char *text) {
  while (*hide(text))
    ++text;
  return text;
}

// The lanes' lengths differ, so that one ends while another is inside a word.
KERNEL void strings(const char *text) {
  const char *end = end_of(text);
  for (const char *start = text; start + 8 <= end; start += 7) {
    const char *own = start + LANE;
    int length = end - own;
    SHOW("[%s] [%s] [%s] %d\n", own, start, end - LANE, length);
    SHOW("[%*s] [%*s] [%.*s] %d\n", length + (int)LANE, own, -length - 2 * (int)LANE, own, length,
         text, length);
    SHOW(hide("[%s] [%-9s] [%17.*s] %#*b %d\n"), own, own, 2 * (int)LANE, text, length, 5u, length);
  }
}

// `count` letters, a conversion whose spelling is longer than a word, and a few more letters.
NOINLINE const char *compose(char *to, int count) {
  char *at = to;
  for (int i = 0; i < count; ++i)
    *at++ = 'a' + i % 26;
  for (const char *from = hide("%-+#10.12lg"); *from; ++from)
    *at++ = *from;
  for (int i = 0; i < count % 19; ++i)
    *at++ = 'A' + i;
  *at++ = '\n';
  *at = 0;
  return to;
}

KERNEL void host_formats(const char *text) {
  for (const char *format = text; *format != '%'; ++format)
    SHOW(format, -1, 255);
  for (int length = 0; length < 12; ++length)
    SHOW(end_of(text) - length, 0);
}

// In private memory the other lane has another format, and other NULs, at the same address.
KERNEL void near_formats() {
  char in_private[96];
  for (int count = 0; count < 58; ++count) {
    SHOW(compose(in_private + 1, LANE ? count : 57 - count), 0.5);
    SHOW(compose((char *)in_lds[LANE] + 3, count + LANE), 0.5);
  }
}
