// Random prints, from the generator of test/differential, through AMD's own formatter.
// REQUIRES: full
// DEFINE: %{includes} = -Wno-format -I%{root}/test/Inputs -I%{root}/test/differential/Inputs -I%t
// RUN: mkdir -p %t && %{root}/test/differential/Inputs/prints.py 20 200 %t/kernel.h %t/twin.h
// RUN: clang++ -x c++ -DHOST_REF -fno-builtin %{includes} %s -o %t/glibc
// RUN: %t/glibc > %t/expected
// RUN: %{hip6-gfx90a} %{ours} %{includes} %s -o %t/program
// RUN: %{exec-gfx90a} %t/program | diff -a %t/expected -
#ifdef HOST_REF
#include "twin.h"

int main() { k(); }
#else
#include "program.h"

#include "kernel.h"

int main() {
  k<<<1, 1>>>();
  finish();
}
#endif
