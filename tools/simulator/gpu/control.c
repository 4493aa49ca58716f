// Branches, barriers, messages, hardware registers, and moves between lanes.
#include "simulator/gpu/decode.h"
#include "simulator/gpu/state.h"

#include <inttypes.h>
#include <sched.h>
#include <stdlib.h>
#include <time.h>

static uint64_t argument(const wave *self, const instruction *inst, unsigned index) {
  return read_raw(self, &inst->operands[index], 0);
}

static void nothing(wave *self, const instruction *inst) { (void)self, (void)inst; }

// ---- Branches ----

static void jump(wave *self, uint64_t target) {
  if (!range_holds(self->run->image->code, target) || target % 4)
    sim_fail(self, SIM_FAULT, "a jump to the wild address 0x%" PRIx64, target);
  self->s.pc = target;
  if (target <= self->current_pc)
    sim_watch_loop(self);
}

#define BRANCH(name, condition)                                                                    \
  static void name(wave *self, const instruction *inst) {                                          \
    if (condition)                                                                                 \
      jump(self, self->s.pc + 4 * extend(argument(self, inst, 0), 16, true));                      \
  }
BRANCH(branch, true)
BRANCH(branch_scc0, !self->s.regs[REG_SCC])
BRANCH(branch_scc1, self->s.regs[REG_SCC])
BRANCH(branch_vccz, !lane_mask(self, REG_VCC))
BRANCH(branch_vccnz, lane_mask(self, REG_VCC))
BRANCH(branch_execz, !lane_mask(self, REG_EXEC))
BRANCH(branch_execnz, lane_mask(self, REG_EXEC))

static void get_pc(wave *self, const instruction *inst) {
  write_scalar(self, inst->operands, self->s.pc);
}

static void set_pc(wave *self, const instruction *inst) { jump(self, argument(self, inst, 0)); }

static void swap_pc(wave *self, const instruction *inst) {
  uint64_t target = argument(self, inst, 1);
  get_pc(self, inst);
  jump(self, target);
}

static void end_program(wave *self, const instruction *inst) {
  (void)inst;
  self->ended = self->yielded = true;
}

static void trap(wave *self, const instruction *inst) {
  (void)inst;
  sim_fail(self, SIM_TRAP, "trap");
}

// ---- Waiting ----

static void sleep_briefly(wave *self, const instruction *inst) {
  enum { COUNT_BITS = 7, CYCLES_A_COUNT = 64 };
  run *owner = self->run;
  self->sleep_cycles = low_bits(argument(self, inst, 0), COUNT_BITS) * CYCLES_A_COUNT;
  if (self->instructions_at_sleep)
    owner->scheduler->stats.waiting_instructions +=
        self->instructions - self->instructions_at_sleep;
  self->instructions_at_sleep = self->instructions;
  self->yielded = true;
  if (owner->host->concurrent && ++owner->sleeps % owner->resident_waves == 0)
    sched_yield();
}

static void signal_barrier(wave *self, const instruction *inst) {
  (void)inst;
  self->barriers_signalled = self->group->barriers_passed + 1;
  ++self->group->arrived_waves;
  sim_release_barrier(self->run, self->group);
}

static void await_barrier(wave *self, const instruction *inst) {
  (void)inst;
  self->at_barrier = self->yielded = true;
}

static void barrier(wave *self, const instruction *inst) {
  signal_barrier(self, inst);
  await_barrier(self, inst);
}

static void interrupt(wave *self, const instruction *inst) {
  (void)inst;
  const sim_host *host = self->run->host;
  ++self->run->scheduler->stats.interrupts;
  if (host->interrupt)
    sim_check_hook(self, host->interrupt(host->context, self->id, self->s.regs[REG_M0]));
  self->yielded = true;
}

// ---- Clocks and hardware registers ----

// A run that no other thread takes part in must repeat, so it has the scheduler's clock.
static uint64_t now(wave *self) {
  enum { CYCLES_A_TICK = 16 }; // Of the counter, which runs at 100 MHz.
  const run *owner = self->run;
  self->watch.rounds = 0; // A wave that waits for a time is not stuck.
  self->yielded = true;
  struct timespec time;
  if (!owner->host->concurrent || clock_gettime(CLOCK_MONOTONIC, &time) != 0)
    return owner->scheduler->clock / CYCLES_A_TICK;
  return (uint64_t)time.tv_sec * 100000000 + (uint64_t)time.tv_nsec / 10;
}

static void read_clock(wave *self, const instruction *inst) {
  write_scalar(self, inst->operands, now(self));
}

typedef enum hardware_register {
  HW_MODE,
  HW_CYCLES_LOW,
  HW_CYCLES_HIGH,
  HW_SCRATCH_LOW,
  HW_SCRATCH_HIGH,
} hardware_register;

static const char *const hardware_names[] = {
    [HW_MODE] = "HW_REG_MODE HW_REG_WAVE_MODE",
    [HW_CYCLES_LOW] = "HW_REG_SHADER_CYCLES HW_REG_SHADER_CYCLES_LO",
    [HW_CYCLES_HIGH] = "HW_REG_SHADER_CYCLES_HI",
    [HW_SCRATCH_LOW] = "HW_REG_FLAT_SCR_LO",
    [HW_SCRATCH_HIGH] = "HW_REG_FLAT_SCR_HI",
};

static uint32_t *writable_register(wave *self, const operand *field) {
  switch (field->reg) {
  case HW_MODE: return &self->s.mode;
  case HW_SCRATCH_LOW: return &self->s.regs[REG_FLAT_SCRATCH];
  case HW_SCRATCH_HIGH: return &self->s.regs[REG_FLAT_SCRATCH + 1];
  default: sim_fail(self, SIM_UNSUPPORTED, "the hardware register is read-only");
  }
}

static void get_register(wave *self, const instruction *inst) {
  const operand *field = &inst->operands[1];
  uint64_t value = field->reg == HW_CYCLES_LOW    ? (uint32_t)now(self)
                   : field->reg == HW_CYCLES_HIGH ? now(self) >> 32
                                                  : *writable_register(self, field);
  write_scalar(self, inst->operands, low_bits(value >> field->field_shift, field->field_bits));
}

static void set_register(wave *self, const instruction *inst) {
  uint32_t *target = writable_register(self, inst->operands);
  *target = sim_insert_field(inst->operands, *target, argument(self, inst, 1));
  if (self->s.mode & MODE_ROUNDING)
    sim_fail(self, SIM_UNSUPPORTED, "unsupported rounding mode");
}

static void set_denormal_mode(wave *self, const instruction *inst) {
  uint32_t mode = (uint32_t)argument(self, inst, 0) << MODE_DENORMAL_SHIFT;
  self->s.mode = (self->s.mode & ~MODE_DENORMALS) | (mode & MODE_DENORMALS);
}

static void start_indexing(wave *self, const instruction *inst) {
  self->s.regs[REG_M0] = argument(self, inst, 0) & 0xff;
  self->s.indexed = argument(self, inst, 1);
}

static void stop_indexing(wave *self, const instruction *inst) {
  (void)inst;
  self->s.indexed = 0;
}

// ---- Lanes ----

static void read_first_lane(wave *self, const instruction *inst) {
  uint64_t active = lane_mask(self, REG_EXEC);
  unsigned lane = active ? __builtin_ctzll(active) : 0;
  write_scalar(self, inst->operands, read_raw(self, &inst->operands[1], lane));
}

static unsigned chosen_lane(const wave *self, const instruction *inst) {
  return argument(self, inst, 2) & (self->run->lanes - 1);
}

static void read_one_lane(wave *self, const instruction *inst) {
  write_scalar(self, inst->operands, read_raw(self, &inst->operands[1], chosen_lane(self, inst)));
}

static void write_one_lane(wave *self, const instruction *inst) {
  write_lane(self, inst->operands, chosen_lane(self, inst), argument(self, inst, 1));
}

// ---- Decoding ----

// A letter for each operand: s or S for one or two scalar registers, v for a vector register,
// x for any value, h for hwreg(...), g for gpr_idx(...). A last operand that must be exactly so
// follows `=`, and `*` accepts anything.
static const struct {
  const char *names;
  const char *operands;
  instruction_handler *execute;
} controls[] = {
    // Every instruction finishes before the next starts, and there are no caches. The waits that
    // memory order depends on are in order.c.
    {"s_waitcnt* s_wait_* s_delay_alu s_nop v_nop s_clause s_setprio", "*", nothing},
    {"s_inst_prefetch s_set_inst_prefetch_distance s_dcache_inv* s_dcache_wb*", "*", nothing},
    {"s_sendmsg", "=sendmsg(MSG_DEALLOC_VGPRS)", nothing},
    {"s_sendmsg", "=sendmsg(MSG_INTERRUPT)", interrupt},
    {"s_branch", "x", branch},
    {"s_cbranch_scc0", "x", branch_scc0},
    {"s_cbranch_scc1", "x", branch_scc1},
    {"s_cbranch_vccz", "x", branch_vccz},
    {"s_cbranch_vccnz", "x", branch_vccnz},
    {"s_cbranch_execz", "x", branch_execz},
    {"s_cbranch_execnz", "x", branch_execnz},
    {"s_getpc_b64", "S", get_pc},
    {"s_setpc_b64", "S", set_pc},
    {"s_swappc_b64", "SS", swap_pc},
    {"s_endpgm", "", end_program},
    {"s_trap", "x", trap},
    {"s_sleep s_sleep_var", "x", sleep_briefly},
    {"s_barrier", "", barrier},
    {"s_barrier_signal", "=-1", signal_barrier},
    {"s_barrier_wait", "=0xffff", await_barrier},
    {"s_barrier_wait", "=-1", await_barrier},
    {"s_memtime s_memrealtime", "S", read_clock},
    {"s_sendmsg_rtn_b64", "S=sendmsg(MSG_RTN_GET_REALTIME)", read_clock},
    {"s_getreg_b32", "sh", get_register},
    {"s_setreg_b32 s_setreg_imm32_b32", "hx", set_register},
    {"s_denorm_mode", "x", set_denormal_mode},
    {"s_set_gpr_idx_on", "xg", start_indexing},
    {"s_set_gpr_idx_off", "", stop_indexing},
    {"v_readfirstlane_b32", "sv", read_first_lane},
    {"v_readlane_b32", "svx", read_one_lane},
    {"v_writelane_b32", "vxx", write_one_lane},
};

// "hwreg(NAME)" or "hwreg(NAME, first bit, bits)".
static operand take_hardware_field(parser *self) {
  const char *word = sim_take_word(self), *at = word;
  operand field = {.field_bits = 32, .keep_rest = true};
  char name[MAX_NAME] = "";
  size_t length = sim_skip(&at, "hwreg(") ? strcspn(at, ",)") : 0;
  if (length < sizeof name)
    memcpy(name, at, length);
  if (at[length] == ',') {
    char *end;
    field.field_shift = strtoul(at + length + 1, &end, 10) % 32;
    field.field_bits = *end == ',' ? strtoul(end + 1, NULL, 10) : 32;
  }
  while (field.reg < COUNT_OF(hardware_names) && !sim_match(hardware_names[field.reg], name, NULL))
    ++field.reg;
  if (field.reg == COUNT_OF(hardware_names))
    sim_reject(self, "operand", word);
  return field;
}

static operand take_index_mode(parser *self) {
  static const char *const names[] = {"SRC0", "SRC1", "SRC2", "DST"};
  const char *word = sim_take_word(self);
  operand mode = {.file = FILE_CONSTANT};
  for (size_t i = 0; i < COUNT_OF(names); ++i)
    mode.constant |= strstr(word, names[i]) ? INDEX_SOURCE0 << i : 0;
  return mode;
}

static operand take_by_letter(parser *self, char letter) {
  switch (letter) {
  case 's': return sim_take_registers(self, FILE_SCALAR, 1);
  case 'S': return sim_take_registers(self, FILE_SCALAR, 2);
  case 'v': return sim_take_registers(self, FILE_VECTOR, 1);
  case 'h': return take_hardware_field(self);
  case 'g': return take_index_mode(self);
  default: return sim_take_operand(self, TYPE_UNSIGNED, 32);
  }
}

bool sim_decode_control(parser *self) {
  if (sim_decode_order(self))
    return true;
  const char *last = self->operand_count ? self->operands[self->operand_count - 1] : "";
  for (size_t i = 0; i < COUNT_OF(controls); ++i) {
    if (!sim_match(controls[i].names, self->name, NULL))
      continue;
    const char *letters = controls[i].operands, *exact = strchr(letters, '=');
    if (exact && strcmp(exact + 1, last) != 0)
      continue;
    if (*letters == '*')
      self->operand_count = self->modifier_count = 0;
    for (size_t j = 0; j < strcspn(letters, "=*"); ++j)
      self->inst->operands[j] = take_by_letter(self, letters[j]);
    self->operands_taken += exact != NULL;
    self->inst->execute = controls[i].execute;
    return true;
  }
  return false;
}
