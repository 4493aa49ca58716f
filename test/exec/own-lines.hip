// With host=own, join=lines makes whole lines of any code, and printf's result stays C's.
// RUN: %{everywhere} --options='host=own;join=lines' --frontends=hip,plain %s \
// RUN:   -- --arg i32:5 --seeds 2 --grid 3 --block 70 --packets 2 -- --arg i32:200 --seeds 1
#include "mini.h"

#include "Inputs/rows.h"

KERNEL void kernel(int n) { print_rows(BLOCK * 100 + LANE, n); }
