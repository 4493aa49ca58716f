#include "mini.h"

KERNEL void print(int n) { printf("n=%d\n", n); }
