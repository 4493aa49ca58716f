// Hands a kernel to the simulator, shows its progress, and keeps the totals for --stats.
#include "simulator/hsa/library.h"

#include <hcprintf/abi.h>
#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// Progress is shown after the first, and then at gaps that double up to the second.
enum { FIRST_NOTE_SECONDS = 3, LONGEST_GAP_SECONDS = 30 };

typedef struct launch {
  const co_kernel *kernel;
  uint64_t wave_count;
  uint64_t start_ticks, next_note_seconds;
  uint64_t ready_top; // Its address in the hostcall buffer.
  uint64_t round_trips;
} launch;

static struct {
  _Atomic uint64_t kernels, waves, round_trips, system_atomics, device_atomics, interrupts,
      instructions, instructions_waiting_aside;
} totals;

static bool find_region(void *context, uint64_t address, sim_region *region) {
  return region_find(address, region);
}

static bool interrupt(void *context, uint64_t wave, uint32_t m0) {
  if (signal_interrupt(m0))
    return true;
  report_error("wave %" PRIu64 " interrupts with %#x, which is no signal's event id", wave, m0);
  return false;
}

// Under the stack protocol, a round trip starts with a push onto the stack of ready packets.
static bool count_round_trips(void *context, const sim_access *access, sim_purpose *purpose) {
  launch *self = context;
  self->round_trips += access->kind == SIM_ATOMIC && access->address == self->ready_top &&
                       access->before != access->after;
  return true;
}

// From the C++ library. co_demangle would start a child, which a program that goes on could notice.
char *__cxa_demangle(const char *name, char *buffer, size_t *length, int *status);

// NULL for a plain name, which the demangler could take for a type. The caller frees the text.
static char *demangle(const char *name) {
  return strncmp(name, "_Z", 2) == 0 ? __cxa_demangle(name, NULL, NULL, NULL) : NULL;
}

// Whole lines, since the program writes to the same terminal.
static void show_progress(void *context, const sim_stats *so_far) {
  launch *self = context;
  uint64_t seconds = (ticks_now() - self->start_ticks) / TICKS_PER_SECOND;
  if (seconds < self->next_note_seconds)
    return;
  self->next_note_seconds =
      seconds + (seconds < LONGEST_GAP_SECONDS ? seconds : LONGEST_GAP_SECONDS);
  char *demangled = demangle(self->kernel->name);
  fprintf(stderr,
          "hcprintf: note: kernel %.200s has run for %" PRIu64 " s and %" PRIu64
          " instructions; %" PRIu64 " of its %" PRIu64 " waves have ended\n",
          demangled ? demangled : self->kernel->name, seconds, so_far->instructions,
          so_far->ended_waves, self->wave_count);
  free(demangled);
}

static uint64_t divide_up(uint64_t value, uint64_t step) {
  return step ? (value + step - 1) / step : 0;
}

// Exact for whole blocks, which is all that hipLaunchKernel makes.
static uint64_t count_waves(const sim_dispatch *dispatch, unsigned wave_size) {
  uint64_t blocks = 1, threads = 1;
  for (unsigned axis = 0; axis < 3; ++axis) {
    blocks *= divide_up(dispatch->grid_size[axis], dispatch->workgroup_size[axis]);
    threads *= dispatch->workgroup_size[axis];
  }
  return blocks * divide_up(threads, wave_size);
}

// HIP copies and fills memory with kernels of its own.
static bool is_internal(const co_kernel *kernel) {
  static const char prefix[] = "__amd_rocclr_";
  return strncmp(kernel->name, prefix, strlen(prefix)) == 0;
}

static sim_dispatch describe(const hsa_kernel_dispatch_packet_t *packet, const co_kernel *kernel) {
  return (sim_dispatch){
      .kernel_object = packet->kernel_object,
      .kernarg_address = (uintptr_t)packet->kernarg_address,
      .dimensions = packet->setup & ((1 << HSA_KERNEL_DISPATCH_PACKET_SETUP_WIDTH_DIMENSIONS) - 1),
      .grid_size = {packet->grid_size_x, packet->grid_size_y, packet->grid_size_z},
      .workgroup_size = {packet->workgroup_size_x, packet->workgroup_size_y,
                         packet->workgroup_size_z},
      .group_segment_size = packet->group_segment_size,
      .private_segment_size = packet->private_segment_size,
      .seed = settings.seed,
      .max_instructions = is_internal(kernel) ? 0 : settings.max_instructions};
}

static launch prepare(const co_kernel *kernel, const sim_dispatch *dispatch) {
  const co_argument *listed = co_find_argument(kernel, "hidden_hostcall_buffer");
  uint64_t buffer = 0;
  if (listed)
    memcpy(&buffer, (const char *)dispatch->kernarg_address + listed->offset, sizeof buffer);
  return (launch){.kernel = kernel,
                  .wave_count = count_waves(dispatch, kernel->wave_size),
                  .start_ticks = ticks_now(),
                  .next_note_seconds = FIRST_NOTE_SECONDS,
                  .ready_top = buffer + offsetof(hc_stack_buffer, ready_top)};
}

static void add_to_totals(const launch *self, const sim_stats *stats) {
  ++totals.kernels;
  totals.waves += stats->waves;
  totals.round_trips += self->round_trips;
  totals.system_atomics += stats->system_atomics;
  totals.device_atomics += stats->atomics - stats->system_atomics;
  totals.interrupts += stats->interrupts;
  totals.instructions += stats->instructions;
  totals.instructions_waiting_aside += stats->instructions - stats->waiting_instructions;
}

hsa_status_t dispatch_kernel(const hsa_kernel_dispatch_packet_t *packet, uint64_t index) {
  sim_image *image = executable_image(packet->kernel_object);
  const co_kernel *kernel = image ? sim_image_kernel(image, packet->kernel_object) : NULL;
  if (!kernel) {
    report_error("no loaded code object has a kernel at %#" PRIx64, packet->kernel_object);
    return HSA_STATUS_ERROR_INVALID_CODE_OBJECT;
  }
  sim_dispatch dispatch = describe(packet, kernel);
  dispatch.id = index;
  launch self = prepare(kernel, &dispatch);
  sim_host host = {.context = &self,
                   .find_region = find_region,
                   .interrupt = interrupt,
                   .observe = settings.stats ? count_round_trips : NULL,
                   .progress = isatty(STDERR_FILENO) ? show_progress : NULL,
                   .concurrent = true};
  sim_stats stats = {0};
  sim_error error;
  sim_status status = sim_run(image, &dispatch, &host, &stats, &error);
  if (!is_internal(kernel))
    add_to_totals(&self, &stats);
  if (status == SIM_OK)
    return HSA_STATUS_SUCCESS;
  report_error("%s", error.text);
  if (status == SIM_FAULT)
    raise_memory_fault(error.wild_address);
  return HSA_STATUS_ERROR_EXCEPTION;
}

void dispatch_print_statistics(void) {
  static atomic_flag printed = ATOMIC_FLAG_INIT;
  if (!settings.stats || atomic_flag_test_and_set(&printed))
    return;
  const struct {
    const char *name;
    uint64_t value;
  } rows[] = {
      {"kernels", totals.kernels},
      {"waves", totals.waves},
      {"round trips", totals.round_trips},
      {"system-scope atomics", totals.system_atomics},
      {"instructions", totals.instructions},
      {"instructions waiting aside", totals.instructions_waiting_aside},
      {"device-scope atomics", totals.device_atomics},
      {"interrupts", totals.interrupts},
  };
  if (!settings.no_flush)
    fflush(stdout);
  for (size_t i = 0; i < sizeof rows / sizeof *rows; ++i)
    fprintf(stderr, "%s: %" PRIu64 "\n", rows[i].name, rows[i].value);
}
