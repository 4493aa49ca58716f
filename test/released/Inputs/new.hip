#include "mini.h"

EXTERN_C DEV void old_helper(int n);

KERNEL void fresh(int n) {
  printf("new %d\n", n);
  old_helper(n + 1);
}
