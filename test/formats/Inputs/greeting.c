#include "mini.h"

KERNEL void greet(int n) {
  printf("größe %d √ [%6s]\n", n, "🙂");
  printf("5%é and %y\n");
}
