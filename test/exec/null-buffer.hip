// With a null buffer a print returns a negative value and does not fault.
//
// DEFINE: %{launch} = -- --null-buffer --arg buf:16 --arg 'str:%%s %%d' --block 2 --dump 0:i32 \
// DEFINE:   --check CHECK --seeds 1
// RUN: %{everywhere} --frontends=hip,plain %s %{launch}
// RUN: %{everywhere} --deal --options=protocol=stack --options=protocol=phase \
// RUN:   --options=inline=always --options=prefix=thread,clock %s %{launch}
#include "mini.h"

KERNEL void lost(int *failures, const char *text) {
  int one_packet = printf("%u\n", LANE);
  int string = printf("%s and more text than one packet can hold, by a good many words\n", text);
  int unknown_format = printf(text, "text", 1);
  failures[LANE] = (one_packet < 0) + (string < 0) + (unknown_format < 0);
}
// CHECK:      out: arg 0: 3 3 0 0
// CHECK-NEXT: exit: 0
