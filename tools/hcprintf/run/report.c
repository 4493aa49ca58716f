// What `hcprintf run` says after a launch.
#include "hcprintf/run/run.h"

#include <inttypes.h>
#include <stdio.h>

void run_print_statistics(const run_options *options, const sim_stats *device,
                          listener_stats host) {
  const struct {
    const char *name;
    uint64_t value;
  } rows[] = {
      {"waves", device->waves},
      {"messages", host.messages},
      {"words", host.words},
      {"round trips", host.round_trips},
      {"extra trips", host.extra_trips},
      {"pops", host.pops},
      {"give-backs", host.give_backs},
      {"peak packets", host.peak_packets},
      {"tag wraps", host.tag_wraps},
      {"system-scope atomics", device->system_atomics - host.bitmap_atomics},
      {"device-scope atomics", device->atomics - device->system_atomics + host.bitmap_atomics},
      {"interrupts", device->interrupts},
      {"instructions", device->instructions},
      {"instructions waiting aside", device->instructions - device->waiting_instructions},
      {"vector instructions", device->vector_instructions},
  };
  fflush(stdout);
  for (size_t i = 0; i < sizeof rows / sizeof *rows; ++i)
    fprintf(stderr, "%s: %" PRIu64 "\n", rows[i].name, rows[i].value);
  if (options->hold.atomics)
    fprintf(stderr, "waves held: %" PRIu64 "\nwaves ended meanwhile: %" PRIu64 "\n",
            device->held_waves, device->ended_during_hold);
}

// A hidden argument that is not listed holds poison. An offset changes only its low half.
static bool is_poison(uint64_t address) { return address >> 32 == MEMORY_POISON * 0x01010101u; }

void run_report_failure(const run_launch *launch, const sim_error *error, const char *breach) {
  if (breach)
    cli_error("%s", breach);
  if (error->status == SIM_STOPPED)
    fprintf(stderr, "hcprintf: note: %s\n", error->text);
  else
    cli_error("%s", error->text);
  if (error->status == SIM_MISORDERED)
    fputs("hcprintf: note: --ignore-memory-order runs the kernel all the same\n", stderr);
  if (is_poison(error->wild_address) && !co_find_argument(launch->kernel, "hidden_hostcall_buffer"))
    fputs("hcprintf: note: the kernel's metadata does not list hidden_hostcall_buffer, so it "
          "cannot print\n",
          stderr);
}
