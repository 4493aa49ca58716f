// Runs dispatches: takes turns between the waves and the host, and notices when none can go on.
#include "simulator/gpu/state.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
  MAX_TURN_INSTRUCTIONS = 4096,
  MEAN_TURN_CYCLES = 256,
  // Races such as ABA need one party to stall while others do a lot. One turn in DELAY_ODDS starts
  // a delay, of up to 2 to the power of these turns.
  DELAY_ODDS = 32,
  WAVE_DELAY_BITS = 12,
  HOST_DELAY_BITS = 7,
  FIRST_WATCHED_ROUND = 16,
  RECHECK_TURNS = 4096,
  PROGRESS_TURNS = 2048,
  IDLE_NANOSECONDS = 20000,
};

void sim_check_hook(wave *self, bool go_on) {
  if (!go_on)
    sim_fail(self, SIM_STOPPED, "stopped by the host");
}

// 0 most of the time, and otherwise a count of turns.
static uint64_t random_delay(run *self, unsigned most_bits) {
  uint64_t dice = sim_random(&self->random);
  return dice % DELAY_ODDS ? 0 : low_bits(dice >> 32, (dice >> 8 & 0xffff) % (most_bits + 1));
}

// Close to an exponential distribution, under which every wave that is awake is as likely to be next.
static uint64_t random_turn_cycles(run *self) {
  enum { HALF_LIFE = MEAN_TURN_CYCLES * 2 / 3 };
  uint64_t dice = sim_random(&self->random);
  return (uint64_t)__builtin_clzll(dice | 1) * HALF_LIFE + 1 + (uint32_t)dice % HALF_LIFE;
}

void sim_reserve_waves(run *self, unsigned count) {
  scheduler *all = self->scheduler;
  all->room += count;
  wave **waves = realloc(all->waves, all->room * sizeof(wave *));
  all->waves = waves ? waves : all->waves;
  appointment *items = realloc(all->ready.items, all->room * sizeof *items);
  all->ready.items = items ? items : all->ready.items;
  if (!waves || !items)
    sim_refuse(self, "out of memory");
}

void sim_schedule(wave *self) {
  scheduler *all = self->run->scheduler;
  uint64_t delay = random_delay(self->run, WAVE_DELAY_BITS);
  uint64_t cycles = self->sleep_cycles + random_turn_cycles(self->run);
  cycles += delay ? delay * MEAN_TURN_CYCLES / all->wave_count : 0;
  self->sleep_cycles = 0;
  agenda_add(&all->ready, (appointment){all->clock + cycles, self});
}

static void wait_in(wave **list, wave *self) {
  self->next_waiting = *list;
  *list = self;
}

static void schedule_all(wave **list) {
  for (; *list; *list = (*list)->next_waiting)
    sim_schedule(*list);
}

// Brent's cycle detection: compares each round with a copy that is renewed at powers of two.
void sim_watch_loop(wave *self) {
  loop_watch *watch = &self->watch;
  size_t size = self->run->storage_size;
  if (watch->epoch != self->run->scheduler->epoch) {
    watch->epoch = self->run->scheduler->epoch;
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
  ++self->scheduler->epoch;
  schedule_all(&group->waiting);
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
  uint64_t *executed = &owner->scheduler->stats.instructions;
  self->yielded = self->at_barrier = false;
  for (unsigned count = 0; !self->yielded && count < MAX_TURN_INSTRUCTIONS; ++count) {
    const instruction *inst = fetch(self);
    if (limit && *executed == limit)
      sim_fail(self, SIM_LIMIT, "the limit of %" PRIu64 " instructions is reached", limit);
    ++*executed;
    ++self->instructions;
    owner->scheduler->stats.vector_instructions += !inst->is_scalar;
    self->s.pc += inst->size;
    inst->execute(self, inst);
  }
}

static void retire(scheduler *self, wave *ended) {
  if (self->host->wave_ended)
    sim_check_hook(ended, self->host->wave_ended(self->host->context, ended->id));
  ++self->stats.ended_waves;
  self->stats.ended_during_hold += self->held != NULL;
  run *owner = ended->run;
  workgroup *group = ended->group;
  bool last = group->live_waves == 1;
  self->waves[ended->index] = self->waves[--self->wave_count];
  self->waves[ended->index]->index = ended->index;
  sim_free_wave(ended);
  if (!last)
    sim_release_barrier(owner, group);
  sim_launch_groups(owner);
}

static bool is_stuck(const wave *self) {
  return self->watch.stuck && self->watch.epoch == self->run->scheduler->epoch;
}

static bool is_due_for_hold(const wave *self) {
  const sim_hold *hold = &self->run->dispatch->hold;
  return hold->atomics && self->id == hold->wave && self->atomics == hold->atomics &&
         !self->run->scheduler->stats.held_waves;
}

static void end_turn(scheduler *self, wave *last) {
  if (is_due_for_hold(last)) {
    self->held = last;
    ++self->stats.held_waves;
  } else if (last->at_barrier && last->barriers_signalled > last->group->barriers_passed) {
    wait_in(&last->group->waiting, last);
  } else if (is_stuck(last)) {
    wait_in(&self->stuck, last);
  } else {
    sim_schedule(last);
  }
}

static bool step_host(scheduler *self, wave *blamed, bool stalled) {
  const sim_host *host = self->host;
  sim_host_state state = host->step ? host->step(host->context, stalled) : SIM_HOST_IDLE;
  sim_check_hook(blamed, state != SIM_HOST_STOP);
  self->epoch += state == SIM_HOST_PROGRESSED;
  return state == SIM_HOST_PROGRESSED;
}

static void run_next_wave(scheduler *self) {
  appointment next = agenda_take_first(&self->ready);
  self->clock = next.time;
  take_turn(next.wave);
  if (next.wave->ended) {
    retire(self, next.wave);
    return;
  }
  end_turn(self, next.wave);
  if (self->host_delayed_until <= self->turn && sim_random(&next.wave->run->random) % 2) {
    step_host(self, next.wave, false);
    self->host_delayed_until = self->turn + random_delay(next.wave->run, HOST_DELAY_BITS);
  }
}

static wave *first_stuck(const scheduler *self) {
  wave *first = self->stuck ? self->stuck : self->waves[0];
  for (wave *each = self->stuck; each; each = each->next_waiting)
    first = each->id < first->id ? each : first;
  return first;
}

// No wave is ready.
static void end_stall(scheduler *self) {
  wave *blamed = first_stuck(self);
  if (step_host(self, blamed, !self->held))
    return;
  if (self->held) {
    sim_schedule(self->held);
    self->held = NULL;
    return;
  }
  if (!self->host->concurrent)
    sim_fail(blamed, SIM_DEADLOCK, "deadlock: no wave can get further, and the host is idle");
  nanosleep(&(struct timespec){.tv_nsec = IDLE_NANOSECONDS}, NULL);
  ++self->epoch;
}

static void run_waves(scheduler *self) {
  for (uint64_t epoch = 0; self->wave_count; ++self->turn) {
    if (self->host->progress && self->turn % PROGRESS_TURNS == 0)
      self->host->progress(self->host->context, &self->stats);
    // Another thread may have ended a stuck wave's wait, while other waves keep running.
    self->epoch += self->host->concurrent && self->turn % RECHECK_TURNS == 0;
    if (epoch != self->epoch)
      schedule_all(&self->stuck);
    epoch = self->epoch;
    if (self->ready.count)
      run_next_wave(self);
    else
      end_stall(self);
  }
}

static sim_status run_guarded(scheduler *self, run *runs, size_t count) {
  for (volatile size_t i = 0; i < count; ++i) {
    if (setjmp(runs[i].failure))
      return runs->error->status;
    sim_prepare(&runs[i]);
    sim_launch_groups(&runs[i]);
  }
  run_waves(self);
  return SIM_OK;
}

static void add_stats(sim_stats *sum, const sim_stats *more) {
  sum->waves += more->waves;
  sum->ended_waves += more->ended_waves;
  sum->instructions += more->instructions;
  sum->vector_instructions += more->vector_instructions;
  sum->waiting_instructions += more->waiting_instructions;
  sum->atomics += more->atomics;
  sum->system_atomics += more->system_atomics;
  sum->interrupts += more->interrupts;
  sum->held_waves += more->held_waves;
  sum->ended_during_hold += more->ended_during_hold;
}

sim_status sim_run_together(const sim_job *jobs, size_t count, const sim_host *host,
                            sim_stats *stats, sim_error *error) {
  *error = (sim_error){0};
  run *runs = calloc(count, sizeof *runs);
  if (!runs) {
    *error = (sim_error){.status = SIM_BAD_INPUT, .text = "out of memory"};
    return error->status;
  }
  scheduler self = {.host = host, .first_wave = stats->waves};
  for (size_t i = 0; i < count; ++i)
    runs[i] = (run){.image = jobs[i].image,
                    .dispatch = &jobs[i].dispatch,
                    .host = host,
                    .error = error,
                    .scheduler = &self,
                    .random = jobs[i].dispatch.seed ^ (uint64_t)i << 32};
  sim_status status = run_guarded(&self, runs, count);
  for (unsigned i = 0; i < self.wave_count; ++i)
    sim_free_wave(self.waves[i]);
  free(self.waves);
  free(self.ready.items);
  free(runs);
  add_stats(stats, &self.stats);
  return status;
}

sim_status sim_run(sim_image *image, const sim_dispatch *dispatch, const sim_host *host,
                   sim_stats *stats, sim_error *error) {
  return sim_run_together(&(sim_job){image, *dispatch}, 1, host, stats, error);
}
