// Brings a name to the tables' spelling, and hands the instruction to the decoder of its kind.
#include "simulator/gpu/decode.h"

#include "simulator/gpu/state.h"

#include <llvm/Config/llvm-config.h>
#include <stdio.h>

// What later generations, or other encodings, call the same thing.
static const struct {
  const char *from, *to;
} respellings[] = {
    {"v_dual_", "v_"},      {"_nc_", "_"},
    {"_num_", "_"},         {"_not1_", "n2_"},
    {"_not0_", "n1_"},      {"_dx9_zero_", "_legacy_"},
    {"ds_read", "ds_load"}, {"ds_write", "ds_store"},
    {"_2addr", "2"},        {"_stride64", "st64"},
};

static bool cut_suffix(char *name, const char *suffix) {
  char *last = strrchr(name, '_');
  if (!last || strcmp(last, suffix) != 0)
    return false;
  *last = '\0';
  return true;
}

static void respell(parser *self) {
  static const char *const encodings[] = {"_e32", "_e64", "_sdwa"};
  // DPP adds a word to one of the other encodings, and shows in the modifiers.
  self->encoding = cut_suffix(self->name, "_dpp")            ? "_e32"
                   : sim_match("v_dual_*", self->name, NULL) ? "_dual"
                                                             : "";
  for (size_t i = 0; i < COUNT_OF(encodings); ++i)
    if (cut_suffix(self->name, encodings[i]))
      self->encoding = encodings[i];
  for (size_t i = 0; i < COUNT_OF(respellings); ++i) {
    char *at = strstr(self->name, respellings[i].from);
    if (!at)
      continue;
    // No new spelling is longer than the old one.
    size_t from = strlen(respellings[i].from), to = strlen(respellings[i].to);
    memcpy(at, respellings[i].to, to);
    memmove(at + to, at + from, strlen(at + from) + 1);
  }
}

// One LLVM may remark on a register that another's code uses, as in "m0/*Invalid register...*/".
static void remove_comments(char *text) {
  for (char *start, *end; (start = strstr(text, "/*")) && (end = strstr(start, "*/"));)
    memmove(start, end + 2, strlen(end + 2) + 1);
}

static void reject_name(parser *self) {
  static const struct {
    const char *names, *kind;
  } left_out[] = {{"v_mfma_* v_smfmac_* v_wmma_* v_swmmac_*", "matrix"}, {"image_*", "image"}};
  for (size_t i = 0; i < COUNT_OF(left_out); ++i)
    if (sim_match(left_out[i].names, self->name, NULL))
      snprintf(self->problem, sizeof self->problem, "the simulator does not run %s instructions",
               left_out[i].kind);
  sim_reject(self, "instruction", self->name);
}

static void decode_part(parser *self, char *text) {
  remove_comments(text);
  sim_split(self, text);
  respell(self);
  if (!sim_decode_exchange(self) && !sim_decode_control(self) && !sim_decode_memory(self) &&
      !sim_decode_alu(self))
    reject_name(self);
  if (self->operands_taken < self->operand_count)
    sim_reject(self, "operand", self->operands[self->operands_taken]);
  if (self->modifier_count)
    sim_reject(self, "modifier", self->modifiers[0]);
}

static void execute_unsupported(wave *self, const instruction *inst) {
  sim_fail(self, SIM_UNSUPPORTED, "%s", inst->problem);
}

void sim_decode(char *text, unsigned generation, unsigned lanes, instruction *inst) {
  parser self = {.inst = inst, .generation = generation, .lanes = lanes};
  char *second = strstr(text, " :: ");
  if (second)
    *second = '\0';
  if (inst->size == 0)
    snprintf(self.problem, sizeof self.problem,
             "LLVM %d cannot decode this; is the code from a later LLVM?", LLVM_VERSION_MAJOR);
  decode_part(&self, text);
  inst->is_scalar = sim_match("s_*", self.name, NULL);
  if (second)
    decode_part(&self, second + strlen(" :: "));
  if (*self.problem) {
    *inst = (instruction){.execute = execute_unsupported};
    memcpy(inst->problem, self.problem, sizeof inst->problem);
  }
}
