// A fault names the kernel as its source does, the line, and the allocation that was missed.
//
// DEFINE: %{compile} = %{hip-device} --offload-arch=gfx90a -O2 %s -o %t.hsaco
// DEFINE: %{store} = %{fails} hcprintf run %t.hsaco --kernel _ZN5tools5storeIiEEvPT_l
// RUN: %{compile} -gline-tables-only
// RUN: (%{store} --arg buf:16 --arg i64:4; %{store} --arg buf:15 --arg i64:3; \
// RUN:  %{store} --arg buf:16 --arg i64:1000; %{store} --arg u64:0 --arg i64:2; \
// RUN:  %{fails} hcprintf run %t.hsaco --kernel _Z5checkf --arg f32:1) | FileCheck %s
//
// Full debug information gives the same lines. With none, the name remains.
// RUN: %{compile} -g
// RUN: %{store} --arg buf:16 --arg i64:4 | FileCheck %s --check-prefix=FULL
// RUN: %{compile}
// RUN: %{store} --arg buf:16 --arg i64:4 | FileCheck %s --check-prefix=BARE
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))

namespace tools {
template <typename T> __device__ void put(T *place) { *place = 1; }
// CHECK:      lane 0 writes 4 bytes at offset 16, reaching 4 bytes past the end of the allocation of 16 bytes at 0x
// CHECK-SAME: kernel void tools::store<int>(int*, long), wave 0 (block 0,0,0),
// CHECK-SAME: at {{[^,]*}}faults.hip:[[@LINE-3]]:{{[0-9]+}}, inlined at {{[^,]*}}faults.hip:[[@LINE+2]]:{{[0-9]+}}, address
// FULL: store<int>(int*, long){{.*}} at {{[^,]*}}faults.hip:[[@LINE-4]]:{{.*}}faults.hip:[[@LINE+1]]:
template <typename T> __global__ void store(T *cells, long index) { put(cells + index); }
template __global__ void store(int *, long);
} // namespace tools
// CHECK: at offset 12, reaching 1 byte past the end of the allocation of 15 bytes
// CHECK: at offset 4000, reaching 3988 bytes past the end of the allocation of 16 bytes
// CHECK: at the wild address 0x8: kernel void tools::store<int>({{.*}}faults.hip:
// BARE: kernel void tools::store<int>(int*, long), wave 0 (block 0,0,0), address

__global__ void check(float x) {
  if (x > 0)
    __builtin_trap();
  // CHECK: trap: kernel check(float), wave 0 (block 0,0,0), at {{[^,]*}}faults.hip:[[@LINE-1]]:5, address
}
