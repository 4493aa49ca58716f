// Kernels that must not run to their end, and kernels that show what the seed decides.
#define KERNEL __attribute__((amdgpu_kernel, visibility("protected"))) void
#define THREAD __builtin_amdgcn_workitem_id_x()
#define SHARED static volatile __attribute__((address_space(3), loader_uninitialized))

KERNEL instruction(void) { __asm__ volatile("v_cubeid_f32 v0, v0, v0, v0" ::: "v0"); }
KERNEL matrix(void) { __asm__ volatile("v_mfma_f32_4x4x1f32 a[0:3], v0, v0, 0" ::: "a0"); }
KERNEL image(void) { __asm__ volatile("image_load v0, v0, s[0:7] dmask:1 unorm" ::: "v0"); }
KERNEL operand(void) { __asm__ volatile("s_mov_b32 s0, src_execz" ::: "s0"); }
KERNEL modifier(void) { __asm__ volatile("buffer_load_dword v0, v0, s[0:3], 0 idxen" ::: "v0"); }
KERNEL message(void) { __asm__ volatile("s_sendmsg sendmsg(MSG_SAVEWAVE)"); }
KERNEL rounding(void) { __asm__ volatile("s_setreg_imm32_b32 hwreg(HW_REG_MODE, 0, 2), 1"); }
KERNEL encoding(void) { __asm__ volatile(".long 0xffffffff"); }
KERNEL unallocated(void) { __asm__ volatile("v_mov_b32 v100, 0"); }

KERNEL unreached(int reach) {
  if (reach)
    __asm__ volatile(".long 0xffffffff");
}

KERNEL last_wave_traps(void) {
  if (__builtin_amdgcn_workgroup_id_y() == 1 && THREAD == 64)
    __builtin_trap();
}

KERNEL constant(int index) {
  static const int table[] = {1, 2};
  ((volatile int *)table)[index] = 0;
}

KERNEL misaligned(char *bytes) { __atomic_fetch_add((int *)(bytes + 2), 1, __ATOMIC_RELAXED); }
KERNEL call(void (*function)(void)) { function(); }

KERNEL lds(int index) {
  SHARED int cells[4];
  cells[index] = 0;
}

KERNEL scratch(int index) {
  volatile int cells[4];
  cells[index] = 0;
}

// One wave waits at the barrier, for one that waits for what comes after it.
KERNEL barrier(volatile int *flag) {
  while (THREAD >= 64 && !*flag)
    __builtin_amdgcn_s_sleep(1);
  __builtin_amdgcn_s_barrier();
  *flag = 1;
}

// Each block waits for the next, so all must be resident.
KERNEL chain(volatile unsigned *turn, unsigned last) {
  while (*turn != last - __builtin_amdgcn_workgroup_id_x())
    __builtin_amdgcn_s_sleep(1);
  ++*turn;
}

// Only scratch changes from one round to the next.
KERNEL long_loop(void) {
  for (volatile int i = 0; i < 100000; ++i)
    __asm__ volatile("v_mov_b32 v0, 0\n v_mov_b32 v1, 0" ::: "v0", "v1");
}

KERNEL race(volatile int *count) {
  for (int i = 0; i < 50; ++i)
    ++*count;
}

KERNEL garbage(int *out, int zero) {
  SHARED int shared[2];
  volatile int local[2];
  int vector, scalar;
  __asm__ volatile("v_mov_b32 %0, v20\n s_mov_b32 %1, s40" : "=v"(vector), "=s"(scalar)::"v20");
  out[0] = vector, out[1] = scalar, out[2] = shared[zero], out[3] = local[zero];
}

// The time is gone from the registers by the end of each round.
KERNEL timed_wait(void) {
  __asm__ volatile("1: s_memrealtime s[0:1]\n s_waitcnt 0\n s_cmp_lt_u32 s0, 5000\n"
                   "s_mov_b32 s0, 0\n s_cbranch_scc1 1b" ::
                       : "s0", "s1", "scc");
}

KERNEL moves(void) { __asm__ volatile(".rept 3\n v_mov_b32 v0, 0\n s_nop 0\n .endr" ::: "v0"); }
KERNEL sleeps(void) { __asm__ volatile(".rept 4\n s_sleep 1\n s_nop 0\n .endr"); }
