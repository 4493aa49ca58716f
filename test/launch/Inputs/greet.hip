#include "mini.h"

KERNEL void hello(int n) { printf("hello %d from %u\n", n, LANE); }

KERNEL void goodbye(int n) { printf("goodbye %d from %u\n", n, LANE); }

KERNEL void count(int n) {
  for (int i = 0; i < 100 * n; ++i)
    printf("count %d\n", i);
}
