// Buffer instructions reach global memory too, as they do in Zig's code for gfx90a.
//
// RUN: %{cc} -mcpu=gfx90a -Xclang -target-feature -Xclang -flat-for-global %s -o %t.hsaco
// RUN: llvm-objdump -d %t.hsaco | FileCheck %s
// RUN: hcprintf run %t.hsaco --kernel plain --grid 3 --arg buf:32 --dump 0:u64 \
// RUN:   | grep -x 'arg 0: 15 30 7 0'
// RUN: hcprintf run %t.hsaco --kernel bounded --block 2 --arg buf:12 --dump 0:u32 \
// RUN:   | grep -x 'arg 0: 9 9 0'
// RUN: hcprintf run %t.hsaco --kernel bounded --block 3 --arg buf:12 --dump 0:u32 \
// RUN:   | grep -x 'arg 0: 9 9 0'
#define KERNEL __attribute__((amdgpu_kernel, visibility("protected"))) void

// CHECK-DAG: buffer_atomic_add_x2 {{.*}} glc
// CHECK-DAG: buffer_atomic_cmpswap_x2
KERNEL plain(__attribute__((address_space(1))) unsigned long *cells) {
  unsigned long zero = 0;
  __atomic_fetch_add(&cells[1], __atomic_add_fetch(&cells[0], 5, __ATOMIC_RELAXED),
                     __ATOMIC_RELAXED);
  __atomic_compare_exchange_n(&cells[2], &zero, 7, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
}

typedef int resource __attribute__((ext_vector_type(4)));
void buffer_store(int, resource, unsigned, int, int) __asm__("llvm.amdgcn.raw.buffer.store.i32");

KERNEL bounded(unsigned *cells) {
  unsigned long address = (unsigned long)cells;
  resource eight_bytes = {(int)address, (int)(address >> 32), 8, 0x20000};
  buffer_store(9, eight_bytes, 4 * __builtin_amdgcn_workitem_id_x(), 0, 0);
}
