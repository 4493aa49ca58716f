// Waves wait for a stack in a queue in device memory, and the queue only advises: whatever happens
// to it or beside it, every line comes out.
//
// RUN: %{hip-device} --offload-arch=gfx90a -O2 -S -emit-llvm %s -o %t.ll
// RUN: build() { sed -E "$2" %t.ll | llc -mcpu=gfx90a -filetype=obj -o %t.o && %{link} %t.o -o $1; }
// RUN: build %t.hsaco ''
// RUN: launch() { hcprintf run "$@" --stats > %t.out 2> %t.stats; }
// RUN: stat() { sed -n "s/^$1: //p" %t.stats; }
// RUN: printed() { sort -n %t.out | diff - <(for i in $(seq $2); do seq 0 $(($1 - 1)); done | sort -n); }
//
// A line costs few atomics, however many waves there are, and not every trip interrupts the host.
// RUN: launch %t.hsaco --kernel line --grid 512 --packets 512 --protocol stack && printed 512 1
// RUN: test $(stat 'system-scope atomics') -le $((512 * 10)) -a $(stat interrupts) -lt 512
// RUN: launch %t.hsaco --kernel line --grid 512 --packets 512 --protocol phase && printed 512 1
// RUN: test $(stat 'device-scope atomics') -le $((512 * 12)) -a $(stat interrupts) -lt 512
//
// That is the queue's doing: with no patience for it, the waves still print, but at a higher cost.
// RUN: build %t.hasty 's/\[ 2147483647, /[ 0, /'
// RUN: launch %t.hasty --kernel line --grid 512 --packets 512 --protocol stack && printed 512 1
// RUN: test $(stat 'system-scope atomics') -gt $((512 * 12))
//
// Counters that wrap cost nothing.
// RUN: counters() { build %t.set "/^@hcprintf.state/s/global .*zeroinitializer/global { [6 x i32], [512 x i64] } { [6 x i32] [i32 $1, i32 $2, i32 $1, i32 $2, i32 $1, i32 0], [512 x i64] zeroinitializer }/" && ! cmp -s %t.set %t.hsaco; }
// RUN: counters -50 -50
// RUN: launch %t.set --kernel line --grid 256 --packets 256 --protocol stack && printed 256 1
// RUN: test $(stat 'system-scope atomics') -le $((256 * 10))
//
// Any other values cost a bounded time: places that nobody holds, and a turn that is long past.
// RUN: for values in '1000 0' '0 1000' '32760 0' '2147483647 0' '0 16777215'; do counters $values; \
// RUN:   for protocol in stack phase; do \
// RUN:     launch %t.set --kernel line --grid 8 --protocol $protocol && printed 8 1; done; done
//
// A second code object has queues of its own, and Clang's lowering has none.
// RUN: for protocol in stack phase; do for seed in 1 2 3; do \
// RUN:   launch %t.hsaco --also %t.hsaco --kernel line --grid 64 --protocol $protocol --seed $seed \
// RUN:     && printed 64 2; done; done
// RUN: %if device-libs %{ clang++ -x hip --offload-device-only --no-gpu-bundle-output -nogpuinc \
// RUN:   --rocm-device-lib-path=%{device-libs} -I%{root}/test/Inputs --offload-arch=gfx90a -O2 %s \
// RUN:   -o %t.clang && for seed in 1 2 3; do \
// RUN:     launch %t.hsaco --also %t.clang --kernel line --grid 64 --protocol stack --seed $seed \
// RUN:       && printed 64 2; done %}
//
// A wave that stops holds up no other. It stops after each of its atomics in turn: with a place in
// a queue, in its turn, and between handing over its packet and the ring that others count on.
// It goes on only when the others have ended, or do nothing but repeat themselves.
// RUN: for protocol in stack phase; do for wave in 0 5; do for atomics in 1 2 3 4 5 6 7; do \
// RUN:   launch %t.hsaco --kernel line --grid 8 --protocol $protocol --hold $wave:$atomics \
// RUN:     --max-instructions 10000000; printed 8 1; \
// RUN:   test $atomics -gt 1 || test $(stat 'waves ended meanwhile') = 7; \
// RUN:   test $atomics -gt 3 || test $(stat 'waves held') = 1; done; done; done
//
// A wave rings again and again if its rings are lost. The last release gave up after the second.
// RUN: for protocol in stack phase; do \
// RUN:   launch %t.hsaco --kernel line --protocol $protocol --lose-interrupts 2; printed 1 1; \
// RUN:   test $(stat interrupts) = 3; done
// RUN: not hcprintf run %S/../released/Inputs/f0cb896/stored.hsaco --kernel old --arg str: --arg i32:3 \
// RUN:   --lose-interrupts 2 2>&1 | grep 'missed doorbell'
//
// A trap kills waves wherever they are, in the queues too. The next kernel prints all the same.
// RUN: for protocol in stack phase; do for seed in 1 2 3 4; do \
// RUN:   not hcprintf run %t.hsaco --kernel die --then line --grid 32 --packets 64 --seed $seed \
// RUN:     --protocol $protocol 2> %t.stats | grep -v doomed > %t.out; \
// RUN:   grep 'trap: kernel die' %t.stats && printed 32 1; done; done
#include "mini.h"

KERNEL void line() { printf("%u\n", BLOCK); }

KERNEL void die() {
  printf("doomed\n");
  __builtin_trap();
}
