// HIP leaves a kernel's text in the program's own buffer. In a pipe, that is lost when the program
// aborts after a trap or a wild store, or is killed. `hcprintf with` keeps it, and so does host=own.
// REQUIRES: simulated
// DEFINE: %{run} = %{dies} timeout 60 hcprintf exec --no-flush --
// RUN: %{hip6-gfx90a} %{lean} %s -o %t
// RUN: env HCPRINTF_OPTIONS=host=own %{hip6-gfx90a} %{lean} %s -o %t.own
// RUN: for death in trap store kill; do \
// RUN:   %{run} %t $death | count 0; \
// RUN:   %{run} hcprintf with -- %t $death | diff - <(echo last words); \
// RUN:   %{run} env LD_PRELOAD=%{build}/lib/libhcprintf-host.so:%{build}/lib/libhcprintf-standin.so \
// RUN:     %t.own $death | diff - <(echo last words); \
// RUN: done
//
// A program that a kernel kills still hears of options that had no effect.
// RUN: for death in trap store; do %{run} hcprintf with only=all -- %t $death 2>&1 \
// RUN:   | grep 'warning: no code .* was built with control=launch' | count 1; done
//
// output= may name the file that standard output is.
// RUN: timeout 60 hcprintf exec -- hcprintf with output=/dev/stdout -- sh -c '%t.own none; echo end' > %t.out
// RUN: diff %t.out <(printf '%%s\n' 'last words' end)
//
// The line is not lost where the program ends well, or where `exec` flushes.
// RUN: timeout 60 hcprintf exec --no-flush -- %t none | diff - <(echo last words)
// RUN: %{dies} timeout 60 hcprintf exec -- %t trap | diff - <(echo last words)
#include "lean.h"

#include <signal.h>

__global__ void die(char death, int *nowhere) {
  printf("last words\n");
  if (death == 't')
    __builtin_trap();
  if (death == 's')
    *nowhere = 1;
}

int main(int, char **argv) {
  die<<<1, 1>>>(*argv[1], (int *)16);
  finish();
  if (*argv[1] == 'k')
    raise(SIGKILL);
}
