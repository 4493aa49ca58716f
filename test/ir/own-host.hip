// With host=own the buffer comes from a variable of the code object, and no kernel that only prints
// lists the hostcall buffer.
//
// RUN: own() { HCPRINTF_OPTIONS="host=own;$1" %{hip-device} --offload-arch=gfx90a "${@:2}"; }
// RUN: own '' -O0 %s -o %t.hsaco && %{buffers} %t.hsaco | %{check-all}
// RUN: own inline=always -O0 %s -o %t.hsaco && %{buffers} %t.hsaco | %{check-all}
// RUN: own '' -O2 %s -o %t.hsaco && %{buffers} %t.hsaco | %{check-all}
// RUN: llvm-readelf --dyn-syms %t.hsaco | grep -E '8 OBJECT +WEAK +PROTECTED .* hcprintf.buffer$'
//
// It rings no doorbell, and the bitmap is all that it changes with an atomic.
// RUN: own '' -O2 -S -emit-llvm %s -o %t.ll
// RUN: grep 'atomicrmw' %t.ll | not grep -v 'syncscope("agent'
// RUN: not grep -e cmpxchg -e sendmsg %t.ll
// RUN: llc -mcpu=gfx90a < %t.ll | grep -A 8 'hcprintf.buffer@rel32@hi' | grep s_load_dwordx2
//
// While the variable is 0, a print returns -1 and a failed assert is a bare trap.
// RUN: hcprintf run %t.hsaco --null-buffer --kernel prints --arg buf:12 --arg str:%%d \
// RUN:   --dump 0:i32 2>&1 | grep -x 'arg 0: -1 -1 -1'
// RUN: not hcprintf run %t.hsaco --null-buffer --kernel asserts --arg i32:0 &> %t.out
// RUN: grep 'trap: kernel asserts' %t.out && not grep Assertion %t.out
//
// Modules of both kinds link. They share one variable, and a kernel lists the buffer if it reaches
// a print that HIP serves.
// RUN: part() { HCPRINTF_OPTIONS=$1 %{hip-device} --offload-arch=gfx90a -O2 -fgpu-rdc -c -emit-llvm \
// RUN:   -DPART=$2 %s -o %t.$2.bc; }
// RUN: part host=own 1 && part host=own 2 && part host=hip 3
// RUN: %{link} -plugin-opt=mcpu=gfx90a -plugin-opt=-amdgpu-internalize-symbols %t.{1,2,3}.bc -o %t.hsaco
// RUN: llvm-readelf --dyn-syms %t.hsaco | grep -c hcprintf.buffer | grep -x 1
// RUN: %{buffers} %t.hsaco | FileCheck %s --check-prefix=MIXED
// RUN: hcprintf run %t.hsaco --kernel calls_both | diff - <(printf 'served by %%s\n' us HIP)
//
// RUN: not %{opt} -passes='hcprintf<host=own;protocol=stack>' -disable-output %S/Inputs/one.ll 2>&1 \
// RUN:   | FileCheck %s --check-prefix=STACK
// STACK: host=own speaks only the phase protocol
#include "check.h"

DEV void served_by_us();
DEV void served_by_hip();

#if PART == 1
// MIXED-DAG: calls_both: 80
KERNEL void calls_both() {
  served_by_us();
  served_by_hip();
}
// MIXED-DAG: only_own: none
KERNEL void only_own() { printf("first\n"); }
#elif PART == 2
DEV void served_by_us() { printf("served by us\n"); }
#elif PART == 3
DEV void served_by_hip() { printf("served by HIP\n"); }
#else
// CHECK: prints: none
KERNEL void prints(int *results, const char *text) {
  results[0] = printf("%d\n", LANE);
  results[1] = printf("%s\n", text);
  results[2] = printf(text, LANE);
}

// CHECK: asserts: none
KERNEL void asserts(int n) { CHECK(n > 0); }

// It reads the hidden argument, as malloc does.
// CHECK: uses_another_service: 80
KERNEL void uses_another_service() {
  printf("%lu\n", ((const u64 *)__builtin_amdgcn_implicitarg_ptr())[10]);
}
#endif
