// Under `exec` a kernel may use an allocation to its last byte, and no further.
// REQUIRES: simulated
// RUN: %{hip6-gfx90a} %{lean} -gline-tables-only %s -o %t
// DEFINE: %{stops} = not --crash hcprintf exec -- %t
//
// RUN: hcprintf exec -- %t device 13 12
// RUN: %{stops} device 13 13 2>&1 | grep ' 1 byte past the end of the allocation of 13 bytes'
// RUN: %{stops} host 13 20 2>&1 | grep ' 8 bytes past the end of the allocation of 13 bytes'
// RUN: %{stops} device 4096 -8 2>&1 | grep ' 8 bytes before the start of the allocation of 4096 bytes'
// RUN: %{stops} device 4194305 4194405 2>&1 | grep ' 101 bytes past the end of .* 4194305 bytes'
// RUN: %{stops} freed 13 0 2>&1 | grep 'wild address .* kernel poke(char., long), .*exec-bounds.hip:[1-9]'
#include "lean.h"

#include <string.h>

__global__ void poke(char *bytes, long index) { bytes[index] = 1; }

int main(int, char **argv) {
  const char *kind = argv[1];
  const size_t size = atol(argv[2]);
  char *bytes;
  MUST(strcmp(kind, "host") == 0 ? hipHostMalloc(&bytes, size) : hipMalloc(&bytes, size));
  MUST(hipMemset(bytes, 0, 13));
  if (strcmp(kind, "freed") == 0) {
    poke<<<1, 1>>>(bytes, 0); // Whatever a first launch allocates must not take its place.
    MUST(hipFree(bytes));
  }
  poke<<<1, 1>>>(bytes, atol(argv[3]));
  finish();
}
