// Exchanges between lanes: DPP, ds_swizzle and the permlane family. Each is an ordinary step whose
// first source comes from another lane, so all that differs is the pattern that names that lane.
#include "simulator/gpu/decode.h"
#include "simulator/gpu/state.h"

// A row is 16 lanes, and a bank is 4 lanes of a row.
enum { ROW = 16, BANK = 4, NO_LANE = MAX_LANES };

// The lane `offset` lanes into the aligned group of `size` that holds `lane`.
static unsigned within(unsigned lane, unsigned size, uint64_t offset) {
  return offset < size ? lane - lane % size + (unsigned)offset : NO_LANE;
}

static unsigned around(unsigned lane, unsigned size, uint64_t offset) {
  return within(lane, size, offset % size);
}

// Each lane of a group of 2 to the power of `bits` has its own field of `choices`.
static unsigned chosen(unsigned lane, unsigned bits, uint64_t choices) {
  return around(lane, 1u << bits, choices >> bits * low_bits(lane, bits));
}

// The top bits of ds_swizzle's offset choose among four kinds.
static unsigned swizzled(unsigned lane, uint64_t offset) {
  unsigned mask = offset & 31, second = offset >> 5 & 31, third = offset >> 10 & 31;
  if (offset >= 0xe000)
    return around(lane, 32, reverse_bits(lane, 5) >> __builtin_popcount(mask) | (lane & mask));
  if (offset >= 0xc000)
    return around(lane, 32, (lane & mask) | ((third & 1 ? lane - second : lane + second) & ~mask));
  if (offset >= 0x8000)
    return chosen(lane, 2, offset);
  return around(lane, 32, ((lane & mask) | second) ^ third);
}

// The lane that `lane` reads, given the control `n`.
#define PATTERN(name, source)                                                                      \
  static unsigned name(unsigned lane, __attribute__((unused)) uint64_t n) { return source; }
PATTERN(quad_perm, chosen(lane, 2, n))
PATTERN(dpp8, chosen(lane, 3, n))
PATTERN(row_shl, within(lane, ROW, lane % ROW + n))
PATTERN(row_shr, within(lane, ROW, lane % ROW - n))
PATTERN(row_ror, around(lane, ROW, lane - n))
PATTERN(row_share, around(lane, ROW, n))
PATTERN(row_xmask, around(lane, ROW, lane ^ n))
PATTERN(row_mirror, lane ^ 15)
PATTERN(row_half_mirror, lane ^ 7)
PATTERN(row_bcast, lane <= n ? NO_LANE : (lane & ~n) - 1)
PATTERN(wave_shl, within(lane, MAX_LANES, lane + n))
PATTERN(wave_shr, within(lane, MAX_LANES, lane - n))
PATTERN(wave_rol, around(lane, MAX_LANES, lane + n))
PATTERN(wave_ror, around(lane, MAX_LANES, lane - n))
PATTERN(permlane16, chosen(lane, 4, n))
PATTERN(permlanex16, chosen(lane ^ ROW, 4, n))
PATTERN(permlanex16_var, around(lane ^ ROW, ROW, n))
PATTERN(partner, lane ^ n)

uint64_t sim_read_other_lanes(const wave *self, const alu_step *step, uint64_t active,
                              uint64_t *values) {
  const lane_exchange *exchange = &step->exchange;
  uint64_t readable = exchange->fetch_inactive ? low_bits(UINT64_MAX, self->run->lanes) : active;
  uint64_t written = 0;
  FOR_EACH_LANE (lane, active & exchange->enabled) {
    uint64_t control = (uint32_t)read_raw(self, &exchange->control[0], lane) |
                       read_raw(self, &exchange->control[1], lane) << 32;
    unsigned other = exchange->pattern(lane, control);
    bool found = other != NO_LANE && readable >> other & 1;
    values[lane] =
        sim_to_value(self, step->sources, found ? read_raw(self, step->sources, other) : 0);
    written |= (uint64_t)(found || exchange->zero_if_missing) << lane;
  }
  return written;
}

// ---- DPP, which modifies any vector operation ----

static const struct {
  const char *modifier;
  lane_pattern *pattern;
  unsigned entry_bits; // Where its value is a list.
} dpp_controls[] = {
    {"quad_perm", quad_perm, 2},   {"dpp8", dpp8, 3},
    {"row_shl", row_shl, 0},       {"row_shr", row_shr, 0},
    {"row_ror", row_ror, 0},       {"row_xmask", row_xmask, 0},
    {"row_share", row_share, 0},   {"row_newbcast", row_share, 0},
    {"row_mirror", row_mirror, 0}, {"row_half_mirror", row_half_mirror, 0},
    {"row_bcast", row_bcast, 0},   {"wave_shl", wave_shl, 0},
    {"wave_shr", wave_shr, 0},     {"wave_rol", wave_rol, 0},
    {"wave_ror", wave_ror, 0},
};

static operand constant(uint64_t value) {
  return (operand){.file = FILE_CONSTANT, .constant = value};
}

static uint64_t take_enabled_lanes(parser *self) {
  unsigned rows = sim_take_number(self, "row_mask"), banks = sim_take_number(self, "bank_mask");
  uint64_t enabled = 0;
  for (unsigned lane = 0; lane < MAX_LANES; ++lane)
    enabled |= (uint64_t)(rows >> lane / ROW & banks >> lane % ROW / BANK & 1) << lane;
  return enabled;
}

static void take_missing_lane_rules(parser *self, lane_exchange *exchange) {
  exchange->fetch_inactive |= sim_take_number(self, "fi");
  exchange->zero_if_missing |= sim_take_modifier(self, "bound_ctrl") != NULL;
}

void sim_take_dpp(parser *self, alu_step *step) {
  for (size_t i = 0; i < COUNT_OF(dpp_controls); ++i) {
    const char *text = sim_take_modifier(self, dpp_controls[i].modifier);
    if (!text)
      continue;
    bool short_form = dpp_controls[i].pattern == dpp8;
    step->exchange = (lane_exchange){
        .pattern = dpp_controls[i].pattern,
        .control = {constant(sim_parse_list(text, dpp_controls[i].entry_bits, NULL))},
        .enabled = short_form ? UINT64_MAX : take_enabled_lanes(self),
        .zero_if_missing = short_form};
    take_missing_lane_rules(self, &step->exchange);
  }
}

// ---- Instructions that only move ----

typedef struct move {
  const char *name;
  lane_pattern *pattern;
  unsigned control_operands;
  unsigned distance; // For `partner`.
} move;

static const move moves[] = {
    {"ds_swizzle_b32", swizzled, 0, 0},
    {"v_permlane16_b32", permlane16, 2, 0},
    {"v_permlanex16_b32", permlanex16, 2, 0},
    {"v_permlane16_var_b32", row_share, 1, 0},
    {"v_permlanex16_var_b32", permlanex16_var, 1, 0},
    {"v_permlane64_b32", partner, 0, 32},
    {"v_permlane16_swap_b32", partner, 0, 16},
    {"v_permlane32_swap_b32", partner, 0, 32},
};

// The upper lane of each pair takes from the second register, and the lower one from the first.
static void make_swap(alu_instruction *alu, unsigned distance) {
  alu_step *upper = &alu->steps[0], *lower = &alu->steps[alu->step_count++];
  *lower = *upper;
  lower->result = upper->sources[0];
  lower->sources[0] = upper->result;
  lower->exchange.enabled = UINT64_MAX / ((UINT64_C(1) << distance) + 1);
  upper->exchange.enabled = ~lower->exchange.enabled;
}

static void take_move(parser *self, const move *kind, alu_step *step) {
  operand result = sim_take_registers(self, FILE_VECTOR, 1);
  *step = sim_copy_step(result, sim_take_registers(self, FILE_VECTOR, 1));
  lane_exchange *exchange = &step->exchange;
  *exchange = (lane_exchange){
      .pattern = kind->pattern, .control = {constant(kind->distance)}, .enabled = UINT64_MAX};
  for (unsigned i = 0; i < kind->control_operands; ++i)
    exchange->control[i] = sim_take_operand(self, TYPE_UNSIGNED, 32);
  unsigned rules = sim_take_bits(self, "op_sel", 0, NULL);
  exchange->fetch_inactive = rules & 1 || strcmp(kind->name, "v_permlane64_b32") == 0;
  exchange->zero_if_missing = rules & 2;
  take_missing_lane_rules(self, exchange);
  if (kind->pattern == swizzled) {
    // The disassembler's text leaves out some bits of the offset.
    sim_take_modifier(self, "offset");
    exchange->control[0] = constant(low_bits(self->inst->first_word, 16));
    exchange->zero_if_missing = true;
  }
}

bool sim_decode_exchange(parser *self) {
  alu_instruction *alu = &self->inst->alu;
  for (size_t i = 0; i < COUNT_OF(moves); ++i) {
    if (strcmp(moves[i].name, self->name) != 0)
      continue;
    take_move(self, &moves[i], &alu->steps[0]);
    alu->step_count = 1;
    if (strstr(self->name, "_swap_"))
      make_swap(alu, moves[i].distance);
    self->inst->execute = sim_execute_alu;
    return true;
  }
  return false;
}
