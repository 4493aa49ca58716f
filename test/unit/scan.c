// The simulator's phase listener scans as AMD's does: while low packets keep it busy, it does not
// look at higher ones. The library of host=own looks at all in turn.
// RUN: unit-scan
#include "Inputs/unit.h"
#include "hcprintf/abi.h"
#include "simulator/listener/listener.h"

static sim_host hooks;
static const hc_phase_buffer *buffer;

static uint32_t *word(uint64_t array, unsigned index) { return (uint32_t *)array + index; }

// Wave N uses packet N.
static void change(sim_access_kind kind, unsigned wave, uint32_t *at, uint32_t flipped) {
  sim_access access = {kind, wave, 0, (uintptr_t)at, sizeof *at, *at, *at ^ flipped};
  *at ^= flipped;
  CHECK(hooks.observe(hooks.context, &access, &(sim_purpose){0}));
}

static void send(unsigned wave) {
  change(SIM_LOAD, wave, word(buffer->host_phases, wave), 0);
  ((hc_phase_header *)buffer->headers)[wave].service = HC_SERVICE_PRINTF;
  change(SIM_STORE, wave, word(buffer->device_phases, wave), 1);
}

static bool waits(unsigned wave) {
  return *word(buffer->device_phases, wave) != *word(buffer->host_phases, wave);
}

static void step(void) { CHECK(hooks.step(hooks.context, true) != SIM_HOST_STOP); }

// Whether packet 2 waits for as long as packet 0 is sent again at once.
static bool starves(bool is_own) {
  memory_map memory = {0};
  listener_options options = {.protocol = LISTENER_PHASE,
                              .is_own = is_own,
                              .times_out = true,
                              .packet_count = 4,
                              .wave_size = 64};
  listener *host = listener_create(&options, &memory);
  hooks = listener_host(host);
  buffer = (const hc_phase_buffer *)listener_buffer(host);
  change(SIM_ATOMIC, 0, word(buffer->occupied, 0), 1 << 0);
  change(SIM_ATOMIC, 2, word(buffer->occupied, 0), 1 << 2);
  send(0);
  step(); // It serves packet 0,
  step(); // and finds no other in that scan.
  send(2);
  for (int i = 0; i < 10; ++i) {
    if (!waits(0))
      send(0);
    step();
  }
  bool starved = waits(2);
  listener_drain(host);
  CHECK(!waits(0) && !waits(2) && !listener_failure(host));
  listener_destroy(host);
  memory_free(&memory);
  return starved;
}

int main(void) {
  CHECK(starves(false));
  CHECK(!starves(true));
  return failures != 0;
}
