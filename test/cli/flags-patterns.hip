// A pattern reaches the pass whole, however the flags reach the compiler.
// RUN: rm -rf %t && mkdir %t && cd %t
// DEFINE: %{compile} = clang++ -x hip -O1 --offload-arch=gfx90a --offload-device-only -nogpuinc \
// DEFINE:   --no-gpu-bundle-output -gline-tables-only -I%{root}/test/Inputs %s -o k.hsaco
// DEFINE: %{is-chosen} = hcprintf run k.hsaco --arg i32:3 | %{check-all} && rm k.hsaco

// RUN: hcprintf flags 'kernel=*red[u]c?*' 'file=*.hip:1-99' \
// RUN:   'format=bad  value \* "$(nö)" #%%02d \x3b*' > flags

// A shell that would drop a word with a pattern in it.
// RUN: (shopt -s nullglob && %{compile} $(cat flags)) && %{is-chosen}
// RUN: %{compile} @flags && %{is-chosen}
// RUN: printf 'FLAGS := $(shell cat flags)\nall:\n\t%%s $(FLAGS)\n' '%{compile}' > Makefile
// RUN: make && %{is-chosen}

// CHECK: bad value * "$(nö)" #03 ; chosen

#include "mini.h"

KERNEL void reduce(int n) {
  printf("bad value * \"$(nö)\" #%02d ; one space\n", n);
  printf("bad  value x \"$(nö)\" #%02d ; no star\n", n);
  printf("bad  value * \"$(nö)\" #%02d ; chosen\n", n);
}
