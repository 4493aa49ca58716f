// The simulator's HSA library. It replaces AMD's, with just what the HIP runtime asks of that,
// and its GPUs are the simulator. docs/simulator.md gives the overview.
#ifndef HCPRINTF_SIM_HSA_LIBRARY_H
#define HCPRINTF_SIM_HSA_LIBRARY_H

#include "simulator/gpu/sim.h"
#include "simulator/hsa/settings.h"

#include <hsa/amd_hsa_signal.h>
#include <hsa/hsa.h>
#include <hsa/hsa_ext_amd.h>
#include <pthread.h>
#include <string.h>

enum { AGENT_CPU = 1, AGENT_GPU = 2 }; // Further GPUs follow the first.
enum { COPY_ENGINES = 2 };
#define POOL_BYTES ((size_t)4 << 30)

// Ends a *_get_info function, whose result goes to `value`.
#define ANSWER(type, ...) answer(value, &(type){__VA_ARGS__}, sizeof(type))

static inline hsa_status_t answer(void *value, const void *bytes, size_t size) {
  memcpy(value, bytes, size);
  return HSA_STATUS_SUCCESS;
}

// ---- system.c ----

// Constant after hsa_init.
extern exec_settings settings;

enum { TICKS_PER_SECOND = 1000000000 };
uint64_t ticks_now(void);

// Prints "hcprintf: error: ...", after what the program has printed so far.
__attribute__((format(printf, 1, 2))) void report_error(const char *format, ...);

// These end the process if the host has no room for this library's own few records and threads.
void *new_record(size_t size);

typedef struct worker {
  pthread_t thread;
  void *stack;
} worker;

worker start_worker(void *(*run)(void *), void *argument);
void join_worker(worker self);

// libhcprintf-host.so wraps some calls, and comes before AMD's library. This one is preloaded, so it
// may come first instead. Then it hands the call to the wrapper, which calls it again.
void *find_wrapper(const char *name);

#define THROUGH_WRAPPER(function, ...)                                                             \
  do {                                                                                             \
    static _Thread_local bool is_inside;                                                           \
    __typeof__(function) *wrapper = is_inside ? NULL : find_wrapper(#function);                    \
    if (wrapper) {                                                                                 \
      is_inside = true;                                                                            \
      hsa_status_t wrapped = wrapper(__VA_ARGS__);                                                 \
      is_inside = false;                                                                           \
      return wrapped;                                                                              \
    }                                                                                              \
  } while (0)

// ---- unknown_gpu.c ----

void note_gpu_named(void);
void note_gpu_accepted(void);

// ---- regions.c ----

// Lets kernels use a range. `owner` is an agent. The `margin` bytes on either side belong to nothing
// else, so an access there is reported as one that missed this range.
void region_add(sim_region region, uint64_t margin, uint64_t owner);
void region_remove(uint64_t address);
// The region that holds `address`, or in whose margin it lies.
bool region_find(uint64_t address, sim_region *region);

// ---- signals.c ----

// A signal's handle is its address, since device code changes the value directly.
static inline amd_signal_t *signal_of(hsa_signal_t signal) { return (amd_signal_t *)signal.handle; }

// Whoever waits sleeps on one condition variable, and `ready` runs under its lock. So does
// `change`, which may be NULL; then all sleepers wake. The wait fails once `deadline` has passed.
bool wait_until(bool (*ready)(void *), void *argument, uint64_t deadline);
void announce(void (*change)(void *), void *argument);
#define NO_DEADLINE UINT64_MAX

typedef struct signal_test {
  hsa_signal_t signal;
  hsa_signal_condition_t condition;
  hsa_signal_value_t operand;
  hsa_signal_value_t ignored_bits;
  hsa_signal_value_t seen; // The value at the last test.
} signal_test;

bool signal_passes(void *test);
// Both accept the null signal.
void signal_await_zero(hsa_signal_t signal);
void signal_complete(hsa_signal_t signal, uint64_t start_ticks);

// Takes a wave's interrupt; false if the id is not that of the signals.
bool signal_interrupt(uint32_t event_id);

// ---- events.c ----

// Calls the handlers of system events. If there are some and none succeeds, it aborts, as HSA does.
void raise_memory_fault(uint64_t address);

// ---- executables.c ----

// The loaded code object that holds `address`, or NULL.
sim_image *executable_image(uint64_t address);

// ---- dispatch.c ----

// Runs a kernel to its end, or reports why it could not.
hsa_status_t dispatch_kernel(const hsa_kernel_dispatch_packet_t *packet, uint64_t index);
// With --stats, prints the totals so far, once.
void dispatch_print_statistics(void);

#endif
