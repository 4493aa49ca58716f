// fflush links, on either stream and on all, and returns 0.
//
// RUN: %{everywhere} --targets=gfx90a --frontends=plain %s -- --seeds 1
#include "mini.h"

#ifndef HOST_REF
typedef struct file FILE;
extern FILE *stdout, *stderr;
int fprintf(FILE *, const char *, ...);
int fflush(FILE *);
#endif

KERNEL void k(void) {
  int (*volatile flush)(FILE *) = fflush;
  fprintf(stderr, "%d %d\n", fflush(stderr), fflush(stdout));
  printf("%d %d\n", fflush(0), flush(stderr));
}
