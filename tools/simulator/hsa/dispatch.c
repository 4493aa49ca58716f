// Hands a kernel to the simulator, and keeps the totals for --stats.
#include "simulator/hsa/standin.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdio.h>

static struct {
  _Atomic uint64_t kernels, waves, round_trips, system_atomics, instructions, waiting_instructions;
} totals;

static bool find_region(void *context, uint64_t address, sim_region *region) {
  return memory_find(address, region);
}

// A wave rings the doorbell once for each packet that it sends.
static bool interrupt(void *context, uint64_t wave, uint32_t m0) {
  ++totals.round_trips;
  if (signal_interrupt(m0))
    return true;
  report_error("wave %" PRIu64 " interrupts with %#x, which is no signal's event id", wave, m0);
  return false;
}

static sim_dispatch describe(const hsa_kernel_dispatch_packet_t *packet) {
  return (sim_dispatch){
      .kernel_object = packet->kernel_object,
      .kernarg_address = (uintptr_t)packet->kernarg_address,
      .dimensions = packet->setup & ((1 << HSA_KERNEL_DISPATCH_PACKET_SETUP_WIDTH_DIMENSIONS) - 1),
      .grid_size = {packet->grid_size_x, packet->grid_size_y, packet->grid_size_z},
      .workgroup_size = {packet->workgroup_size_x, packet->workgroup_size_y,
                         packet->workgroup_size_z},
      .group_segment_size = packet->group_segment_size,
      .private_segment_size = packet->private_segment_size,
      .seed = settings.seed};
}

static void add_to_totals(const sim_stats *stats) {
  ++totals.kernels;
  totals.waves += stats->waves;
  totals.system_atomics += stats->system_atomics;
  totals.instructions += stats->instructions;
  totals.waiting_instructions += stats->waiting_instructions;
}

hsa_status_t dispatch_kernel(const hsa_kernel_dispatch_packet_t *packet) {
  static const sim_host host = {
      .find_region = find_region, .interrupt = interrupt, .concurrent = true};
  bool internal;
  sim_image *image = executable_image(packet->kernel_object, &internal);
  if (!image) {
    report_error("no loaded code object has a kernel at %#" PRIx64, packet->kernel_object);
    return HSA_STATUS_ERROR_INVALID_CODE_OBJECT;
  }
  sim_dispatch dispatch = describe(packet);
  sim_stats stats = {0};
  sim_error error;
  sim_status status = sim_run(image, &dispatch, &host, &stats, &error);
  if (!internal)
    add_to_totals(&stats);
  if (status == SIM_OK)
    return HSA_STATUS_SUCCESS;
  report_error("%s", error.text);
  return HSA_STATUS_ERROR_EXCEPTION;
}

void dispatch_print_statistics(void) {
  static atomic_flag printed = ATOMIC_FLAG_INIT;
  if (!settings.stats || atomic_flag_test_and_set(&printed))
    return;
  fflush(stdout);
  fprintf(stderr,
          "kernels: %" PRIu64 "\nwaves: %" PRIu64 "\nround trips: %" PRIu64
          "\nsystem-scope atomics: %" PRIu64 "\ninstructions: %" PRIu64
          "\ninstructions waiting aside: %" PRIu64 "\n",
          totals.kernels, totals.waves, totals.round_trips, totals.system_atomics,
          totals.instructions, totals.instructions - totals.waiting_instructions);
}
