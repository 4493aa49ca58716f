// Lanes working together. "Uniform" means the same in every active lane; the compiler keeps such
// values in scalar registers, which leaves the vector ones to the kernel.
#ifndef HCPRINTF_DEVICE_WAVE_H
#define HCPRINTF_DEVICE_WAVE_H

#include <stdbool.h>
#include <stdint.h>

#define GLOBAL __attribute__((address_space(1)))
#define CONSTANT __attribute__((address_space(4)))
#define PRIVATE __attribute__((address_space(5)))

// Clang offers the builtin only once the wave size is known. The intrinsic serves both sizes.
uint64_t hc_ballot64(bool vote) __asm__("llvm.amdgcn.ballot.i64");

static inline bool any_lane(bool vote) { return hc_ballot64(vote) != 0; }

// On wave32 the high half may be exec_hi, an ordinary register there, and the host reads it all.
static inline uint64_t lanes_where(bool vote) {
  uint64_t mask = hc_ballot64(vote);
  return __builtin_amdgcn_wavefrontsize() == 32 ? (uint32_t)mask : mask;
}

static inline uint32_t lane_id(void) {
  return __builtin_amdgcn_mbcnt_hi(~0U, __builtin_amdgcn_mbcnt_lo(~0U, 0));
}

// The first active lane's value.
static inline uint32_t uniform32(uint32_t value) {
  return (uint32_t)__builtin_amdgcn_readfirstlane((int)value);
}

static inline uint64_t uniform64(uint64_t value) {
  return (uint64_t)uniform32((uint32_t)(value >> 32)) << 32 | uniform32((uint32_t)value);
}

static inline bool is_first_lane(void) { return lane_id() == uniform32(lane_id()); }

// Orders the lanes' accesses before it with those after it. It costs no instruction, and keeps
// the optimiser from copying all-lanes code into a branch that one lane takes first.
static inline void sync_lanes(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

static inline void back_off(void) { __builtin_amdgcn_s_sleep(1); }

#endif
