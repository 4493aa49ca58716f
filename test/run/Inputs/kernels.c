// Kernels that do not print. They leave their results in a buffer.
#include "mini.h"

typedef int int3 __attribute__((ext_vector_type(3)));

KERNEL void integers(long *out, signed char a, short b, int c, long d, unsigned char e, u64 f) {
  const long all[] = {a, b, c, d, e, (long)f};
  __builtin_memcpy(out, all, sizeof all);
}

KERNEL void reals(_Float16 *half, _Float16 a, __bf16 *brain, __bf16 b, float *single, float c,
                  double *wide, double d) {
  *half = a;
  *brain = b;
  *single = c;
  *wide = d;
}

KERNEL void compounds(int *out, int3 vector, unsigned bytes, const char *text) {
  const int all[] = {vector.x, vector.y, vector.z, (int)bytes, text[0], text[1], text[2]};
  __builtin_memcpy(out, all, sizeof all);
}

KERNEL void shape(unsigned *out) {
  const unsigned all[] = {__builtin_amdgcn_workgroup_size_x(), __builtin_amdgcn_workgroup_size_y(),
                          __builtin_amdgcn_workgroup_size_z(), __builtin_amdgcn_grid_size_x(),
                          __builtin_amdgcn_grid_size_y(),      __builtin_amdgcn_grid_size_z()};
  __builtin_memcpy(out, all, sizeof all);
  __sync_fetch_and_add(&out[6], 1);
}

// The order in which the blocks arrive.
KERNEL void race(unsigned *count, unsigned *order) {
  order[__sync_fetch_and_add(count, 1)] = BLOCK;
}

KERNEL void store(int *out, int index) { out[index] = 1; }

KERNEL void trap(void) { __builtin_trap(); }

KERNEL void wait(int *flag) {
  while (!__atomic_load_n(flag, __ATOMIC_ACQUIRE))
    __builtin_amdgcn_s_sleep(1);
}

KERNEL void count(volatile int *counter) {
  for (;;)
    *counter += 1;
}

// Block 0 sleeps 100 times, and notes how many steps the other blocks have made meanwhile.
KERNEL void nap(volatile unsigned *steps, unsigned is_long) {
  while (BLOCK && !steps[1])
    __atomic_fetch_add(&steps[0], 1, __ATOMIC_RELAXED);
  for (unsigned i = 0; !BLOCK && i < 100; ++i)
    is_long ? __builtin_amdgcn_s_sleep(120) : __builtin_amdgcn_s_sleep(30);
  if (!BLOCK)
    steps[1] = 1;
}

// Each block waits for its turn, and sleeps in proportion to the blocks ahead of it.
KERNEL void line_up(unsigned *counters) {
  unsigned place = __atomic_fetch_add(&counters[0], 1, __ATOMIC_RELAXED), ahead;
  while ((ahead = place - __atomic_load_n(&counters[1], __ATOMIC_RELAXED)))
    for (unsigned i = 0; i <= ahead / 16; ++i)
      __builtin_amdgcn_s_sleep(127);
  __atomic_fetch_add(&counters[1], 1, __ATOMIC_RELAXED);
}

extern volatile int __attribute__((address_space(3))) dynamic[];

KERNEL void share(int *out) {
  dynamic[LANE] = LANE + 5;
  out[LANE] = dynamic[LANE ^ 1];
}

typedef int resource __attribute__((ext_vector_type(4)));
int buffer_load(resource, unsigned, int, int) __asm__("llvm.amdgcn.raw.buffer.load.i32");
void buffer_store(int, resource, unsigned, int, int) __asm__("llvm.amdgcn.raw.buffer.store.i32");
int buffer_add(int, resource, unsigned, int, int) __asm__("llvm.amdgcn.raw.buffer.atomic.add.i32");

// The odd lanes are masked as Triton does it, by an offset beyond the resource.
KERNEL void masked(int *cells, int *loaded, int *old) {
  resource all = {(int)(u64)cells, (int)((u64)cells >> 32), 0x7ffffffe, 0x20000};
  unsigned offset = LANE % 2 ? 0x80000000 : 4 * LANE;
  buffer_store(9, all, offset, 0, 0);
  old[LANE] = buffer_add(1, all, offset, 0, 0);
  loaded[LANE] = buffer_load(all, offset, 0, 0);
}
