// Many launches share one hostcall buffer, and the last has more waves than there are packets.
// Every line comes once, and a launch's lines before the next one's.
// RUN: %{hip5} %{ours} %s -o %t
// RUN: %t reference > %t.expected
// RUN: %{exec-gfx90a} %t > %t.out
// RUN: sort -n -s -k1,1 -c %t.out && sort -n -k1,1 -k2,2 %t.out | diff %t.expected -
// RUN: %if full %{ %{hip6-gfx1201} %{ours} %s -o %t %}
// RUN: %if full %{ %{exec-gfx1201} %t > %t.out %}
// RUN: %if full %{ sort -n -s -k1,1 -c %t.out && sort -n -k1,1 -k2,2 %t.out | diff %t.expected - %}
#include "program.h"

// The lanes of a wave need different numbers of packets.
__host__ __device__ void print(int launch, int thread) {
  const char *text = "a string that is long enough for the longest line to need a third packet, "
                     "which takes more than a hundred bytes";
  printf("%d %d %s\n", launch, thread, text + thread % 100);
}

__global__ void kernel(int launch) { print(launch, blockIdx.x * blockDim.x + threadIdx.x); }

int main(int argc, char **) {
  const int launches = 20, threads = 70;
  for (int launch = 1; launch <= launches; ++launch) {
    int blocks = launch == launches ? 100 : 1 + launch % 3;
    if (argc == 1)
      kernel<<<blocks, threads>>>(launch);
    else
      for (int thread = 0; thread < blocks * threads; ++thread)
        print(launch, thread);
  }
  if (argc == 1)
    finish();
}
