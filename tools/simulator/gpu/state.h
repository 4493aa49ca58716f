// The state of a running dispatch.
#ifndef HCPRINTF_SIM_STATE_H
#define HCPRINTF_SIM_STATE_H

#include "simulator/gpu/agenda.h"
#include "simulator/gpu/image.h"
#include "simulator/gpu/order.h"

#include <setjmp.h>

typedef struct run run;

typedef struct workgroup {
  uint32_t id[3];
  uint32_t size[3];
  unsigned live_waves;
  unsigned arrived_waves; // At the barrier.
  uint64_t barriers_passed;
  wave *waiting; // For the barrier; a list through `next_waiting`.
  uint8_t lds[];
} workgroup;

// The bits of the MODE register.
enum { MODE_ROUNDING = 0xf, MODE_DENORMAL_SHIFT = 4, MODE_DENORMALS = 0xf0 };

// With its vector registers and scratch, all that decides what a wave does next.
typedef struct scalar_state {
  uint64_t pc;
  uint32_t regs[SCALAR_REGISTERS];
  uint32_t mode;
  uint32_t indexed; // INDEX_*
} scalar_state;

// Notices a wave that returns to an earlier state while memory stands still.
typedef struct loop_watch {
  uint64_t epoch;
  uint64_t rounds;
  bool stuck;
  scalar_state scalars;
  uint8_t *storage;
} loop_watch;

struct wave {
  run *run;
  workgroup *group;
  uint64_t id;
  unsigned index; // In scheduler.waves.
  uint64_t current_pc;
  scalar_state s;
  uint32_t *v[VECTOR_REGISTERS]; // Into `storage`, for those that the kernel allocates.
  uint8_t *scratch;              // Likewise: one lane's bytes after another's.

  bool yielded, ended, at_barrier;
  uint64_t barriers_signalled;
  unsigned sleep_cycles; // Before its next turn.
  wave *next_waiting;
  uint64_t atomics;
  uint64_t instructions, instructions_at_sleep; // The latter is 0 once it changes shared memory.
  loop_watch watch;
  order_state order;
  uint64_t storage[];
};

// The kernel descriptor of the HSA ABI.
typedef struct kernel_descriptor {
  uint32_t group_size, private_size, kernarg_size, reserved0;
  int64_t entry_offset;
  uint32_t reserved1[5];
  uint32_t rsrc3, rsrc1, rsrc2;
  uint16_t properties, preload;
  uint32_t reserved2;
} kernel_descriptor;

// What a kernel finds behind its dispatch and queue pointers.
typedef struct dispatch_packet {
  uint16_t header, dimensions, workgroup_size[3], reserved0;
  uint32_t grid_size[3], private_size, group_size;
  uint64_t kernel_object, kernarg_address, reserved1, completion_signal;
  uint64_t queue[32];
} dispatch_packet;

// What the dispatches that run at once have in common.
typedef struct scheduler {
  const sim_host *host;
  sim_stats stats;
  uint64_t first_wave; // The id of the first to start.

  wave **waves;
  unsigned wave_count, room;
  // Between its turns, a wave is in one of these or in its group's list.
  agenda ready;
  wave *stuck; // A list through `next_waiting`.
  wave *held;

  uint64_t epoch; // Advances with anything that could end a wave's wait.
  uint64_t clock; // In cycles.
  uint64_t turn, host_delayed_until;
} scheduler;

// One dispatch.
struct run {
  sim_image *image;
  const sim_dispatch *dispatch;
  const sim_host *host;
  sim_error *error;
  scheduler *scheduler;
  jmp_buf failure;

  const char *kernel_name;
  kernel_descriptor descriptor;
  dispatch_packet packet;
  unsigned lanes, vgprs, agprs;
  size_t storage_size; // Of a wave.

  uint32_t next_group[3];
  bool all_launched;
  unsigned resident_waves, wave_limit;

  uint64_t random;
  unsigned sleeps;
  sim_region regions[8];
  unsigned last_region, next_region;
  lane_values values[2];
};

// The base address that the scratch resource and FLAT_SCRATCH must hold when they are used.
#define SCRATCH_BASE UINT64_C(0x00005c7a00000000)

// ---- faults.c ----

// Each ends the run. The first adds where the wave is.
_Noreturn void sim_fail(wave *self, sim_status status, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
_Noreturn void sim_refuse(run *self, const char *format, ...) __attribute__((format(printf, 2, 3)));

// ---- schedule.c ----

void sim_check_hook(wave *self, bool go_on);
// Makes room for so many more waves.
void sim_reserve_waves(run *self, unsigned count);
// Gives the wave a next turn.
void sim_schedule(wave *self);
void sim_watch_loop(wave *self);
void sim_release_barrier(run *self, workgroup *group);

// ---- launch.c ----

void sim_prepare(run *self);
// Starts as many workgroups as there is room for.
void sim_launch_groups(run *self);
void sim_free_wave(wave *self);

// ---- address.c ----

typedef struct location {
  uint8_t *bytes;
  unsigned size; // Less than was asked for only with ACCESS_WIDENED_READ.
  bool global, shared, private;
} location;

typedef enum access_mode { ACCESS_READ, ACCESS_WRITE, ACCESS_WIDENED_READ } access_mode;

location sim_locate(wave *self, unsigned lane, address_space space, uint64_t address, unsigned size,
                    access_mode mode);
bool sim_find_region(run *self, uint64_t address, sim_region *region);

// ---- alu.c ----

// Between a register's bits and an operation's value.
uint64_t sim_to_value(const wave *self, const operand *source, uint64_t raw);
uint64_t sim_from_value(const wave *self, const operand *result, uint64_t value);
// `old` with `value` in the operand's field.
uint32_t sim_insert_field(const operand *result, uint32_t old, uint64_t value);

// ---- Registers ----

static inline uint64_t scalar_pair(const wave *self, unsigned reg) {
  return self->s.regs[reg] | (uint64_t)self->s.regs[reg + 1] << 32;
}

static inline uint64_t lane_mask(const wave *self, unsigned reg) {
  return low_bits(scalar_pair(self, reg), self->run->lanes);
}

#define FOR_EACH_LANE(lane, mask)                                                                  \
  for (uint64_t left = (mask), lane; left && ((lane) = __builtin_ctzll(left), true);               \
       left &= left - 1)

// The first one or two registers of an operand. One that is absent reads as 0.
static inline uint64_t read_raw(const wave *self, const operand *source, unsigned lane) {
  if (source->file == FILE_SCALAR)
    return source->count > 1 ? scalar_pair(self, source->reg) : self->s.regs[source->reg];
  if (source->file != FILE_VECTOR)
    return source->constant;
  uint64_t high = source->count > 1 ? self->v[source->reg + 1][lane] : 0;
  return self->v[source->reg][lane] | high << 32;
}

static inline void write_scalar(wave *self, const operand *result, uint64_t raw) {
  self->s.regs[result->reg] = (uint32_t)raw;
  if (result->count > 1)
    self->s.regs[result->reg + 1] = (uint32_t)(raw >> 32);
}

static inline void write_lane(wave *self, const operand *result, unsigned lane, uint64_t raw) {
  self->v[result->reg][lane] = (uint32_t)raw;
  if (result->count > 1)
    self->v[result->reg + 1][lane] = (uint32_t)(raw >> 32);
}

#endif
