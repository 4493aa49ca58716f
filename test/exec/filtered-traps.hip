// Where last words are too involved to be proven so, a filter may hide them. The thread that traps
// then says who it is, under a selector as under a filter.
//
// DEFINE: %{each} = %{everywhere} --targets=gfx90a %s
// RUN: %{each} --options=thread=0 --options='format=nothing' --options='control=launch;only=none' \
// RUN:   -- --kernel logs --grid 2 --block 4 --arg i32:3 --seeds 1 --check WHO,DIES \
// RUN:   -- --kernel points --grid 2 --block 4 --arg i32:3 --seeds 1 --check WHO,DIES \
// RUN:   -- --kernel quiet --grid 2 --block 4 --arg i32:3 --seeds 1 --check DIES --null-buffer
// RUN: hcprintf inspect --json %t.d/last.hsaco \
// RUN:   | jq -e '[.code_objects[0].kernels[] | [.name, .hostcall_buffer]] | sort == [["logs", true], ["points", true], ["quiet", false]]'
// WORDS:     out: lane 3
// WHO:       err: ?:?: trap in {{.*}}, block 1,0,0 thread 3,0,0
// WALKS:     err: {{.*}}filtered-traps.hip:{{[0-9]+}}: trap in walk, block 1,0,0 thread 3,0,0
// DIES:      err: hcprintf: error: trap: {{.*}}
// DIES-NEXT: exit: 1
//
// A function that a quiet kernel shares is copied, even if it calls itself. It is not inlined, which
// would let its product fuse with the caller's difference: 1.1f * 1.1f rounds to that third number.
// RUN: %{each} --options=thread=0 --flags='-DSHARED -g' \
// RUN:   -- --kernel walks --grid 2 --block 4 --arg buf:4 --arg i32:3 --seeds 1 --check WALKS,DIES
// RUN: HCPRINTF_OPTIONS=control=launch %{hip-device} --offload-arch=gfx90a -O2 -DSHARED %s -o %t.hsaco
// RUN: hcprintf run %t.hsaco --kernel rounds --arg buf:4 --arg f32:1.1 --arg f32:1.21000003814697265625 \
// RUN:   --dump 0:f32 | grep -x 'arg 0: 0'
// RUN: hcprintf inspect --json %t.hsaco | jq -e '.code_objects[0].kernels[] | select(.name == "shares") | .hostcall_buffer == false'
//
// Whether a kernel prints cannot be known where it calls into another module.
// DEFINE: %{unit} = %{hip-device} --offload-arch=gfx90a -O2 -fgpu-rdc -DELSEWHERE -Wno-unused-value \
// DEFINE:   -c -emit-llvm %s -o %t.bc 2>&1
// RUN: HCPRINTF_OPTIONS=thread=0 %{unit} | grep 'warning: .*a filter may hide .* traps=report' | count 1
// RUN: HCPRINTF_OPTIONS='thread=0;traps=report' %{unit} | count 0
//
// With no filter in force there is no report, and the next launch can choose that thread.
// RUN: %{each} --deal --options=control=launch -- --kernel logs --grid 2 --block 4 --arg i32:3 --seeds 1 --check WORDS,DIES
// RUN: %{each} --deal --options='block=1;thread=3' -- --kernel logs --grid 2 --block 4 --arg i32:3 --seeds 1 --check WORDS,WHO,DIES
#include "mini.h"

struct logger {
  bool is_fatal;
  DEV __attribute__((noinline)) ~logger() {
    if (is_fatal)
      __builtin_trap();
  }
  DEV __attribute__((noinline)) void operator<<(unsigned lane) const { printf("lane %u\n", lane); }
};

KERNEL void logs(int n) {
  if (BLOCK == 1 && LANE == n)
    logger{n > 0} << LANE;
}

// It shares the function that traps, but cannot print.
KERNEL void quiet(int n) { logger{BLOCK == 1 && LANE == n}; }

static DEV void give_up() { __builtin_trap(); }
DEV void (*handler)() = give_up;

KERNEL void points(int n) {
  if (BLOCK == 1 && LANE == n)
    handler();
}

#ifdef SHARED
DEV __attribute__((noinline)) int walk(const int *path, int n, int depth) {
  if (depth == 2 && BLOCK == 1 && LANE == n)
    __builtin_trap();
  return depth > 2 ? 1 : walk(path, n, depth + 1) / (*path ? walk(path, n, depth + 2) : 3);
}

DEV __attribute__((noinline)) float square(float x) {
  if (x < 0)
    __builtin_trap();
  return x * x;
}

KERNEL void shares(int *path, float x) { *path = walk(path, 3, 0) + (int)square(x); }

KERNEL void walks(int *path, int n) {
  if (n < 0)
    printf("never\n");
  *path = walk(path, n, 0);
}

KERNEL void rounds(float *out, float x, float y) {
  if (x > 100)
    printf("never\n");
  *out = square(x) - y;
}
#endif

#ifdef ELSEWHERE
DEV void log_error();

KERNEL void logs_elsewhere() {
  log_error();
  __builtin_trap();
}
#endif
