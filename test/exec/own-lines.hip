// With host=own, join=lines makes whole lines of any code, and printf's result stays C's.
// RUN: %{everywhere} --options='host=own;join=lines' --frontends=hip,plain %s \
// RUN:   -- --arg i32:5 --seeds 2 --grid 3 --block 70 --packets 2 -- --arg i32:200 --seeds 1
//
// A limit leaves whole lines.
// RUN: hcprintf run %t.d/last.hsaco --arg i32:9 --block 8 > %t.all
// RUN: HCPRINTF_OPTIONS='host=own;join=lines;limit=2' %{hip-device} --offload-arch=gfx90a -O2 %s -o %t.hsaco
// RUN: hcprintf run %t.hsaco --arg i32:9 --block 8 > %t.out
// RUN: count 4 < %t.out && not grep -vFx -f %t.all %t.out
#include "mini.h"

#include "Inputs/rows.h"

KERNEL void kernel(int n) { print_rows(BLOCK * 100 + LANE, n); }
