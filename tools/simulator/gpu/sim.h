// Runs AMDGPU machine code on the CPU. docs/contributing.md explains how.
//
// A device address is a host address, and a device atomic is a host atomic, so the host may be
// another thread. Any number of threads may call sim_run on one image at once.
#ifndef HCPRINTF_SIM_H
#define HCPRINTF_SIM_H

#include "codeobject/codeobject.h"
#include "simulator/gpus.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum sim_status {
  SIM_OK,
  SIM_BAD_INPUT,   // The code object or the dispatch cannot be run.
  SIM_UNSUPPORTED, // An instruction, operand or modifier that the tables do not have.
  SIM_FAULT,       // A wild or misaligned address, or a write to read-only memory.
  SIM_TRAP,        // s_trap.
  SIM_DEADLOCK,    // No wave can get further, and the host is idle.
  SIM_LIMIT,       // sim_dispatch.max_instructions ran out.
  SIM_MISORDERED,  // An access lacks what the memory model asks for its sim_purpose.
  SIM_STOPPED,     // A hook of the host asked to stop.
} sim_status;

typedef struct sim_error {
  sim_status status;
  // One line with no newline. For a failed run it names kernel, wave, address and instruction.
  char text[2048];
  uint64_t wild_address; // That of an access near no allocation, or 0.
} sim_error;

// ---- Code objects ----

typedef struct sim_image sim_image;

// Maps and relocates a linked code object. `bytes` is not needed afterwards. NULL on failure.
sim_image *sim_image_load(const void *bytes, size_t size, sim_error *error);
void sim_image_free(sim_image *image);
const sim_gpu *sim_image_gpu(const sim_image *image);
const co_object *sim_image_object(const sim_image *image);
// The kernel whose descriptor is at that address, or NULL.
const co_kernel *sim_image_kernel(const sim_image *image, uint64_t descriptor);

typedef struct sim_range {
  uint64_t address;
  uint64_t size;
} sim_range;

static inline bool range_holds(sim_range range, uint64_t address) {
  return address - range.address < range.size;
}

// Finds a variable, or a kernel's descriptor by its metadata's `.symbol` ("name.kd").
bool sim_image_symbol(const sim_image *image, const char *name, sim_range *found);
// All the memory that the image occupies. Its kernels may use it without the host's leave.
sim_range sim_image_extent(const sim_image *image);

// An instruction counts once a wave, however many lanes are active.
typedef struct sim_stats {
  uint64_t waves; // Those started.
  uint64_t ended_waves;
  uint64_t instructions;
  // Of those, the ones from one execution of an s_sleep to the next, where the wave changed no
  // shared memory in between: every round of a wait but the first.
  uint64_t waiting_instructions;
  uint64_t vector_instructions; // All whose names do not start with s_.
  uint64_t atomics;        // Read-modify-write instructions on global memory, failed swaps too.
  uint64_t system_atomics; // Of those, the ones on a shared region.
  uint64_t interrupts;
  uint64_t held_waves, ended_during_hold; // See sim_hold.
} sim_stats;

// ---- The host ----

typedef struct sim_region {
  sim_range range;
  bool read_only;
  bool shared;      // Fine-grained host memory: an atomic on it counts as system scope.
  const char *name; // For messages, such as "a buffer argument". May be NULL.
} sim_region;

typedef enum sim_access_kind { SIM_LOAD, SIM_STORE, SIM_ATOMIC, SIM_ACCESS_KINDS } sim_access_kind;

// One lane's access to a shared region, reported just after it took effect.
typedef struct sim_access {
  sim_access_kind kind;
  uint64_t wave; // Its number; see sim_run.
  unsigned lane;
  uint64_t address;
  unsigned size;
  uint64_t before, after; // The value at `address`, for an atomic. A failed swap leaves them equal.
} sim_access;

// Who must see an access: the GPU's other waves, or the host too.
typedef enum sim_scope { SIM_DEVICE, SIM_SYSTEM, SIM_SCOPES } sim_scope;

typedef enum sim_role {
  SIM_ROLE_DATA,    // Others rely on it only after a later SIM_ROLE_PUBLISH.
  SIM_ROLE_FLAG,    // Others use the word at the same time, so it must reach its scope.
  SIM_ROLE_PUBLISH, // A flag that must follow all the wave's earlier accesses: a release.
  SIM_ROLE_ANSWER,  // A flag in which the wave sees that the host has finished.
  SIM_ROLE_REPLY,   // A load that must follow that one: it needs an acquire.
} sim_role;

// What an access means to the host's protocol, which decides the memory order that it needs.
typedef struct sim_purpose {
  sim_role role;
  sim_scope scope;
  const char *name; // For messages, such as "the push of a packet".
} sim_purpose;

typedef enum sim_host_state {
  SIM_HOST_IDLE,       // It has nothing to do until a wave does something.
  SIM_HOST_PROGRESSED, // It did something, and may have more to do.
  SIM_HOST_STOP,
} sim_host_state;

// Hooks run on the thread that called sim_run. All but find_region may be NULL. One that returns
// false (or SIM_HOST_STOP) ends the run with SIM_STOPPED; the error then says only where the wave
// was, and the host supplies the reason.
typedef struct sim_host {
  void *context;
  // The allocation that holds `address`, kernel arguments included; false makes it a wild address.
  // For an address just outside an allocation it may give that one, which the message then names.
  // An answer is remembered until the end of the dispatch.
  bool (*find_region)(void *context, uint64_t address, sim_region *region);
  // A host on this thread does one small step of its work here. The seeded scheduler calls it
  // between memory operations. `stalled` says that no wave can get further, so that an idle host
  // means a deadlock. It is not called once the run has ended.
  sim_host_state (*step)(void *context, bool stalled);
  // s_sendmsg with MSG_INTERRUPT.
  bool (*interrupt)(void *context, uint64_t wave, uint32_t m0);
  // `purpose` starts as SIM_ROLE_DATA.
  bool (*observe)(void *context, const sim_access *access, sim_purpose *purpose);
  bool (*wave_ended)(void *context, uint64_t wave);
  // This dispatch's counts so far, every few thousand turns, also while all its waves wait.
  void (*progress)(void *context, const sim_stats *so_far);
  // Other threads change memory too: waves that wait yield the CPU and are never deadlocked.
  bool concurrent;
} sim_host;

// ---- Dispatches ----

// Stops one wave after so many atomics on global memory, until no other wave can get further.
typedef struct sim_hold {
  uint64_t wave;
  uint64_t atomics; // 0 means no hold.
} sim_hold;

// The fields of an AQL kernel dispatch packet, and how to schedule it.
typedef struct sim_dispatch {
  uint64_t kernel_object; // The address of the kernel descriptor.
  uint64_t kernarg_address;
  uint64_t id; // The packet's index in its queue.
  unsigned dimensions;
  uint32_t grid_size[3]; // In work-items; the last group of a dimension may be partial.
  uint16_t workgroup_size[3];
  // Bytes in all, static and dynamic. The descriptor's own figure is used where it is larger, and
  // a kernel with a dynamic stack gets at least SIM_DYNAMIC_STACK_BYTES beyond that.
  uint32_t group_segment_size;
  uint32_t private_segment_size;

  uint64_t seed;               // Decides the interleaving and the garbage in fresh registers.
  unsigned max_resident_waves; // 0 means SIM_DEFAULT_RESIDENT_WAVES. One group is always resident.
  uint64_t max_instructions;   // 0 means no limit.
  sim_hold hold;
  bool ignore_memory_order;
} sim_dispatch;

enum { SIM_DEFAULT_RESIDENT_WAVES = 32, SIM_DYNAMIC_STACK_BYTES = 16384 };

// Runs a dispatch to its end. Adds to `stats`, on failure too. Fills `error` unless it is SIM_OK.
// Waves are numbered as they start, from `stats->waves` on.
sim_status sim_run(sim_image *image, const sim_dispatch *dispatch, const sim_host *host,
                   sim_stats *stats, sim_error *error);

typedef struct sim_job {
  sim_image *image;
  sim_dispatch dispatch;
} sim_job;

// The same for dispatches whose waves take turns with each other. A failure ends them all, and
// `max_instructions` counts the instructions of all.
sim_status sim_run_together(const sim_job *jobs, size_t count, const sim_host *host,
                            sim_stats *stats, sim_error *error);

#endif
