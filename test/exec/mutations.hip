// The executed tests can fail: each fault that is put into the lowered IR is caught.
//
// RUN: %{hip-device} --offload-arch=gfx90a -O2 -S -emit-llvm %s -o %t.ll
// DEFINE: %{check} = %{everywhere} --targets=gfx90a --levels=2 --reference=%s %t.mutant.ll \
// DEFINE:   -- --grid 3 --block 2 --max-instructions 10000000
// RUN: cp %t.ll %t.mutant.ll && %{check}
// RUN: survives() { sed -zE "$1" %t.ll > %t.mutant.ll && %{check} &> %t.report; }
// RUN: caught() { ! survives "$2" && FileCheck %s --check-prefix=$1 < %t.report; }
//
// A swap on a copy of a stack's top always succeeds, and changes nothing that others see. The
// first swap in the module is the pop.
// RUN: swap='cmpxchg ptr addrspace\(1\) [^,]*, (i64 [^,]*), i64 [^ ]* monotonic[^\n]*'
// RUN: on_a_copy='insertvalue { i64, i1 } { i64 0, i1 true }, \1, 0'
// RUN: caught POP "s/$swap/$on_a_copy/1"
// RUN: caught PUSH "s/$swap/$on_a_copy/2"
// POP: which is free
// PUSH: FAILED: exit code 1
// PUSH: waits for the answer to a packet that it has not sent
//
// The buffer from v4's offset, and from the slot before its own.
// RUN: offset='(implicitarg.ptr\(\)[^\n]*\n[^\n]*, i64) 80'
// RUN: caught OFFSET "s/$offset/\1 24/g"
// RUN: caught OFFSET "s/$offset/\1 72/g"
// OFFSET: wild address 0xa5a5a5a5
//
// The sum that advances an entry's tag, which is then tested for 0, becomes an exclusive or.
// RUN: caught TAG 's/ = add( i64 [^\n]*\n[^\n]* = icmp eq i64 [^\n]*, 0(\n[^\n]*){1,2} = select)/ = xor\1/g'
// TAG: tag not incremented
//
// RUN: caught ADD 's/atomicrmw add [^,]*, i64 [^\n]*/add i64 0, 0/g'
// RUN: caught MAILBOX 's/store atomic i64 [^\n]*((\n[^\n]*){1,8}s.sendmsg)/\1/g'
// RUN: caught INTERRUPT 's/[^\n]*call void @llvm.amdgcn.s.sendmsg[^\n]*//g'
// ADD: missed doorbell: {{.*}} adding to the signal's value
// MAILBOX: missed doorbell: {{.*}} storing the event id
// INTERRUPT: missed doorbell: {{.*}} sending the interrupt
//
// The phase protocol: no flip, and a bit that is never cleared.
// RUN: caught FLIP 's/store atomic i32 [^\n"]*\n/\n/g'
// RUN: caught CLEAR 's/atomicrmw and [^\n]*/add i32 0, 0/g'
// FLIP: --protocol=phase
// FLIP-NEXT: FAILED
// CLEAR: takes a second packet
#include "mini.h"

KERNEL void twice() {
  printf("%u.%u: first\n", BLOCK, LANE);
  printf("%u.%u: second\n", BLOCK, LANE);
}
