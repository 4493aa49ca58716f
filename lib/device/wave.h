// Lanes working together. "Uniform" means the same in every active lane; the compiler keeps such
// values in scalar registers, which leaves the vector ones to the kernel.
#ifndef HCPRINTF_DEVICE_WAVE_H
#define HCPRINTF_DEVICE_WAVE_H

#include <stdbool.h>
#include <stdint.h>

#define GLOBAL __attribute__((address_space(1)))
#define CONSTANT __attribute__((address_space(4)))
#define PRIVATE __attribute__((address_space(5)))

// Unless told that an atomic is on the device's own memory, newer Clangs make it a loop of swaps.
#if __has_attribute(atomic)
#define IN_DEVICE_MEMORY __attribute__((atomic(no_remote_memory)))
#else
#define IN_DEVICE_MEMORY
#endif

// Also what the runtime returns two values in. A struct has a name, and the linker may exchange it
// for one of the program's, after which a call no longer fits its function.
typedef uint64_t __attribute__((ext_vector_type(2), aligned(8))) word_pair;

static inline int32_t smaller(int32_t a, int32_t b) { return a < b ? a : b; }

// Clang offers the builtin only once the wave size is known. The intrinsic serves both sizes.
uint64_t hc_ballot64(bool vote) __asm__("llvm.amdgcn.ballot.i64");
// Clang 18 has the intrinsic but no builtin for it.
__attribute__((const)) uint32_t hc_wave_size(void) __asm__("llvm.amdgcn.wavefrontsize");

static inline bool any_lane(bool vote) { return hc_ballot64(vote) != 0; }

// On wave32 the high half may be exec_hi, an ordinary register there, and the host reads it all.
static inline uint64_t lanes_where(bool vote) {
  uint64_t mask = hc_ballot64(vote);
  return hc_wave_size() == 32 ? (uint32_t)mask : mask;
}

static inline uint32_t count_lanes_below(uint64_t lanes) {
  return __builtin_amdgcn_mbcnt_hi(lanes >> 32, __builtin_amdgcn_mbcnt_lo((uint32_t)lanes, 0));
}

// The first active lane's value.
static inline uint32_t uniform32(uint32_t value) {
  return (uint32_t)__builtin_amdgcn_readfirstlane((int)value);
}

static inline uint64_t uniform64(uint64_t value) {
  return (uint64_t)uniform32((uint32_t)(value >> 32)) << 32 | uniform32((uint32_t)value);
}

// The value, made here and now in vector registers. LLVM would make a constant once, ahead of the
// loops, and every kernel that can print would pay for the register that holds it.
static inline uint32_t in_vector32(uint32_t value) {
  __asm__ volatile("" : "+v"(value));
  return value;
}

static inline uint64_t from_halves(uint32_t low, uint32_t high) {
  typedef uint32_t __attribute__((ext_vector_type(2))) halves;
  return __builtin_bit_cast(uint64_t, (halves){low, high});
}

static inline uint64_t in_vector64(uint64_t value) {
  return from_halves(in_vector32((uint32_t)value), in_vector32((uint32_t)(value >> 32)));
}

// The same for scalar registers; LLVM would make a global's address anew for each use. Only for
// integers made from constants, ballots and results of uniform32. LLVM may compute any other value
// in a vector register, uniform or not, and then fails with "illegal VGPR to SGPR copy".
static inline uint32_t in_scalar32(uint32_t value) {
  __asm__ volatile("" : "+s"(value));
  return value;
}

static inline uint64_t in_scalar64(uint64_t value) {
  __asm__ volatile("" : "+s"(value));
  return value;
}

// For a variable that is not read on this path. It takes no instruction.
static inline uint64_t any_vector64(void) {
  uint64_t value;
  __asm__ volatile("" : "=v"(value));
  return value;
}

// Like `at` below, for an offset that is in a vector register already and can serve again.
static inline GLOBAL void *at_shared(uint64_t base, uint32_t offset) {
  return (GLOBAL char *)base + offset;
}

// An address as a uniform base and one vector register. As it is not known to be uniform, LLVM
// adds no code to combine the lanes' operands of an atomic, which one lane has no use for.
static inline GLOBAL void *at(uint64_t base, uint32_t offset) {
  return at_shared(base, in_vector32(offset));
}

static inline GLOBAL void *back_from(GLOBAL void *field, uint32_t offset) {
  return (GLOBAL char *)field - offset;
}

// Made anew each time, so that it holds no register in between.
static inline uint32_t lane_id(void) {
  return __builtin_amdgcn_mbcnt_hi(UINT32_MAX,
                                   __builtin_amdgcn_mbcnt_lo(UINT32_MAX, in_vector32(0)));
}

static inline bool is_first_lane(void) { return count_lanes_below(lanes_where(true)) == 0; }

// Orders the lanes' accesses before it with those after it. It costs no instruction, and keeps
// the optimiser from copying all-lanes code into a branch that one lane takes first.
//
// Where two branches end with only a barrier between, the back end drops the inner one's return of
// its lanes, yet may reload spilled registers there, for too few lanes. It keeps that return before
// assembly. Seen in LLVM 22; a seed in test/exec/undisturbed.test shows the fault.
static inline void sync_lanes(void) {
  __asm__ volatile("");
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

// Keeps the scheduler from starting what follows early, at a cost in registers.
static inline void end_step(void) { __builtin_amdgcn_sched_barrier(0); }

static inline void back_off(void) { __builtin_amdgcn_s_sleep(1); }

// The longest sleep there is: about 8,000 cycles.
static inline void nap(void) { __builtin_amdgcn_s_sleep(127); }

#endif
