// Runs a dispatch: takes turns between the waves and the host, and notices when none can go on.
#include "simulator/gpu/state.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
  MAX_TURN_INSTRUCTIONS = 4096,
  // Races such as ABA need one party to stall while others do a lot. One turn in DELAY_ODDS starts
  // a delay, of up to 2 to the power of these turns.
  DELAY_ODDS = 32,
  WAVE_DELAY_BITS = 12,
  HOST_DELAY_BITS = 7,
  FIRST_WATCHED_ROUND = 16,
  RECHECK_TURNS = 4096,
  IDLE_NANOSECONDS = 20000,
};

void sim_check_hook(wave *self, bool go_on) {
  if (!go_on)
    sim_fail(self, SIM_STOPPED, "stopped by the host");
}

// Brent's cycle detection: compares each round with a copy that is renewed at powers of two.
void sim_watch_loop(wave *self) {
  loop_watch *watch = &self->watch;
  size_t size = self->run->storage_size;
  if (watch->epoch != self->run->epoch) {
    watch->epoch = self->run->epoch;
    watch->rounds = 0;
    watch->stuck = false;
  }
  if (++watch->rounds < FIRST_WATCHED_ROUND)
    return;
  if ((watch->rounds & (watch->rounds - 1)) == 0) {
    if (!watch->storage)
      watch->storage = malloc(size);
    if (!watch->storage)
      sim_refuse(self->run, "out of memory");
    watch->scalars = self->s;
    memcpy(watch->storage, self->storage, size);
  } else if (memcmp(&watch->scalars, &self->s, sizeof self->s) == 0 &&
             memcmp(watch->storage, self->storage, size) == 0) {
    watch->stuck = self->yielded = true;
  }
}

void sim_release_barrier(run *self, workgroup *group) {
  if (group->arrived_waves < group->live_waves)
    return;
  group->arrived_waves = 0;
  ++group->barriers_passed;
  ++self->epoch;
}

static const instruction *fetch(wave *self) {
  run *owner = self->run;
  sim_image *image = owner->image;
  if (!range_holds(image->code, self->s.pc))
    sim_fail(self, SIM_FAULT, "the wave runs off the end of the code");
  self->current_pc = self->s.pc;
  const instruction *inst = image->decoded[(self->s.pc - image->code.address) / 4];
  if (!inst)
    inst = sim_image_decode(image, self->s.pc, owner->lanes);
  if (!inst)
    sim_refuse(owner, "out of memory");
  if (inst->vgprs_used > owner->vgprs || inst->agprs_used > owner->agprs)
    sim_fail(self, SIM_FAULT, "a register beyond the kernel's %u VGPRs and %u AGPRs", owner->vgprs,
             owner->agprs);
  return inst;
}

// Runs a wave until it does something that others could see, or waits.
static void take_turn(wave *self) {
  run *owner = self->run;
  uint64_t limit = owner->dispatch->max_instructions;
  self->yielded = self->at_barrier = false;
  for (unsigned count = 0; !self->yielded && count < MAX_TURN_INSTRUCTIONS; ++count) {
    const instruction *inst = fetch(self);
    if (limit && owner->stats.instructions == limit)
      sim_fail(self, SIM_LIMIT, "the limit of %" PRIu64 " instructions is reached", limit);
    ++owner->stats.instructions;
    ++self->instructions;
    self->s.pc += inst->size;
    inst->execute(self, inst);
  }
}

static void retire(run *self, unsigned slot) {
  wave *ended = self->waves[slot];
  if (self->host->wave_ended)
    sim_check_hook(ended, self->host->wave_ended(self->host->context, ended->id));
  workgroup *group = ended->group;
  bool last = group->live_waves == 1;
  self->waves[slot] = self->waves[--self->wave_count];
  sim_free_wave(ended);
  if (!last)
    sim_release_barrier(self, group);
  sim_launch_groups(self);
}

static bool is_stuck(const wave *self) {
  return self->watch.stuck && self->watch.epoch == self->run->epoch;
}

static bool is_blocked(const wave *self) {
  return is_stuck(self) ||
         (self->at_barrier && self->barriers_signalled > self->group->barriers_passed);
}

// A wave at random, or the least delayed if all are; wave_count if all are blocked.
static unsigned choose_wave(run *self) {
  unsigned count = self->wave_count, best = count;
  unsigned slot = (uint32_t)sim_random(&self->random) % count;
  for (unsigned i = 0; i < count; ++i, slot = slot + 1 == count ? 0 : slot + 1) {
    const wave *each = self->waves[slot];
    if (is_blocked(each))
      continue;
    if (each->delayed_until <= self->turn)
      return slot;
    if (best == count || each->delayed_until < self->waves[best]->delayed_until)
      best = slot;
  }
  return best;
}

static uint64_t random_delay(run *self, unsigned most_bits) {
  uint64_t dice = sim_random(&self->random);
  if (dice % DELAY_ODDS)
    return 0;
  return self->turn + low_bits(dice >> 32, (dice >> 8 & 0xffff) % (most_bits + 1));
}

static bool step_host(run *self, wave *last) {
  sim_host_state state = self->host->step ? self->host->step(self->host->context) : SIM_HOST_IDLE;
  sim_check_hook(last, state != SIM_HOST_STOP);
  self->epoch += state == SIM_HOST_PROGRESSED;
  return state == SIM_HOST_PROGRESSED;
}

static void wait_for_host(run *self) {
  wave *blamed = self->waves[0];
  for (unsigned i = 1; i < self->wave_count; ++i)
    if (is_stuck(self->waves[i]) && (!is_stuck(blamed) || self->waves[i]->id < blamed->id))
      blamed = self->waves[i];
  if (step_host(self, blamed))
    return;
  if (!self->host->concurrent)
    sim_fail(blamed, SIM_DEADLOCK, "deadlock: no wave can get further, and the host is idle");
  nanosleep(&(struct timespec){.tv_nsec = IDLE_NANOSECONDS}, NULL);
  ++self->epoch;
}

static void run_waves(run *self) {
  sim_prepare(self);
  sim_launch_groups(self);
  for (; self->wave_count; ++self->turn) {
    // Another thread may have ended a stuck wave's wait, while other waves keep running.
    self->epoch += self->host->concurrent && self->turn % RECHECK_TURNS == 0;
    unsigned slot = choose_wave(self);
    if (slot == self->wave_count) {
      wait_for_host(self);
      continue;
    }
    wave *chosen = self->waves[slot];
    take_turn(chosen);
    if (chosen->ended) {
      retire(self, slot);
      continue;
    }
    chosen->delayed_until = random_delay(self, WAVE_DELAY_BITS);
    if (self->host_delayed_until <= self->turn && sim_random(&self->random) % 2) {
      step_host(self, chosen);
      self->host_delayed_until = random_delay(self, HOST_DELAY_BITS);
    }
  }
}

static sim_status run_guarded(run *self) {
  if (setjmp(self->failure))
    return self->error->status;
  run_waves(self);
  return SIM_OK;
}

sim_status sim_run(sim_image *image, const sim_dispatch *dispatch, const sim_host *host,
                   sim_stats *stats, sim_error *error) {
  run self = {
      .image = image, .dispatch = dispatch, .host = host, .error = error, .random = dispatch->seed};
  sim_status status = run_guarded(&self);
  for (unsigned i = 0; i < self.wave_count; ++i)
    sim_free_wave(self.waves[i]);
  free(self.waves);
  stats->waves += self.stats.waves;
  stats->instructions += self.stats.instructions;
  stats->waiting_instructions += self.stats.waiting_instructions;
  stats->atomics += self.stats.atomics;
  stats->system_atomics += self.stats.system_atomics;
  return status;
}
