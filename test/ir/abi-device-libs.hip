// Our header cannot vouch for itself, so the same source is built on AMD's ockl.bc as well, and
// both are read by the same script.
//
// REQUIRES: device-libs
// DEFINE: %{version} = 5
// DEFINE: %{flags} = -O2 -fno-slp-vectorize -mcode-object-version=%{version} %s -S -emit-llvm -o -
// DEFINE: %{both} = \
// DEFINE:   %{hip-plain} --rocm-device-lib-path=%{device-libs} %{flags} -DWHAT=$what | %{accesses} \
// DEFINE:     | sed s/one-as/system/ | sort > %t.amd && \
// DEFINE:   HCPRINTF_OPTIONS='inline=always;protocol=stack' %{hip-plain} -nogpulib \
// DEFINE:     -fpass-plugin=%{plugin} %{flags} -DWHAT=$what | %{accesses} | sort > %t.ours
//
// Each of our accesses is one that AMD's code makes, with the same size, order and scope. Apart are
// the slot, which we fill in a loop; the store of `next`, which is atomic only here; the queues;
// and a load that only keeps a register. We read the mailbox and the event id in one load, and
// leave the acquire of a pop to its load of the top.
// DEFINE: %{protocol} = what=PRINT && %{both} && grep cmpxchg %t.ours && \
// DEFINE:   grep -v -e '4096\*i+64\*i' -e ' agent' -e 'i32 implicit' %t.ours \
// DEFINE:     | sed '/^store.*24\*i system monotonic/s/ system.*//' \
// DEFINE:     | sed -E 's/^load pair (.*)\+16$/load i64 \1+16\nload i32 \1+24/' \
// DEFINE:     | sed '/^cmpxchg/s/system monotonic/system acquire/' \
// DEFINE:     | sort | comm -23 - %t.amd | count 0 && \
// DEFINE:   diff <(grep -o '[^ ]*4096\*i+64\*i' %t.ours | uniq) \
// DEFINE:        <(grep -o '[^ ]*4096\*i+64\*i' %t.amd | uniq)
//
// The work-item functions read the same fields.
// DEFINE: %{ids} = what=IDS && %{both} && test -s %t.ours && diff %t.amd %t.ours
//
// RUN: %{protocol} && %{ids}
// REDEFINE: %{version} = 4
// RUN: %{protocol} && %{ids}
#include "mini.h"

#define PRINT 1
#define IDS 2

#if WHAT == PRINT
KERNEL void k() { printf(""); }
#else
EXTERN_C DEV u64 __ockl_get_num_groups(unsigned);
EXTERN_C DEV u64 __ockl_get_global_id(unsigned);
EXTERN_C DEV u64 __ockl_get_global_size(unsigned);

KERNEL void k(u64 *out) {
  *out = __ockl_get_num_groups(0) ^ __ockl_get_global_id(1) ^ __ockl_get_global_size(2);
}
#endif
