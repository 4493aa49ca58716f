#include "device/program.h"
#include "ir/ir.h"
#include "link/link.h"

#include <hcprintf/table.h>

static uint32_t event_id_mask(span cpu) {
  if (span_starts_with(cpu, "gfx10"))
    return 0x7fffff;
  bool is_before_gfx9 = span_starts_with(cpu, "gfx6") || span_starts_with(cpu, "gfx7") ||
                        span_starts_with(cpu, "gfx8");
  return is_before_gfx9 ? 0xff : 0xffffff;
}

static void apply_setting(lowering *l, LLVMModuleRef parts, const char *name, uint32_t value) {
  LLVMValueRef setting = LLVMGetNamedFunction(parts, name);
  if (!setting)
    return;
  while (has_uses(setting)) {
    LLVMValueRef call = LLVMGetUser(LLVMGetFirstUse(setting));
    LLVMReplaceAllUsesWith(call, int32(l, value));
    LLVMInstructionEraseFromParent(call);
  }
  LLVMDeleteFunction(setting);
}

// Weak, so that linked modules share one, and not local, since HSA's loader skips local symbols.
static void define_buffer_variable(lowering *l, LLVMValueRef variable) {
  LLVMSetInitializer(variable, int64(l, 0));
  LLVMSetGlobalConstant(variable, false);
  LLVMSetExternallyInitialized(variable, true);
  LLVMSetLinkage(variable, LLVMWeakAnyLinkage);
  LLVMSetVisibility(variable, LLVMProtectedVisibility);
}

void apply_settings(lowering *l, LLVMModuleRef parts, span cpu) {
  bool is_own_host = l->options.own_host;
  apply_setting(l, parts, "hc_setting_code_object", l->code_object);
  apply_setting(l, parts, "hc_setting_protocol",
                is_own_host ? HC_PROTOCOL_PHASE : l->options.protocol);
  apply_setting(l, parts, "hc_setting_own_host", is_own_host);
  apply_setting(l, parts, "hc_setting_long_bits", has_short_longs(l) ? 32 : 64);
  apply_setting(l, parts, "hc_setting_event_id_mask", event_id_mask(cpu));
  apply_setting(l, parts, "hc_setting_is_gfx9", span_starts_with(cpu, "gfx9"));
  apply_setting(l, parts, "hc_setting_is_gfx125",
                span_starts_with(cpu, "gfx125") || span_starts_with(cpu, "gfx12-5"));
  apply_setting(l, parts, "hc_setting_is_any_gpu", !cpu.length || span_starts_with(cpu, "generic"));
  run_passes(parts, "function(instsimplify,simplifycfg,instsimplify),strip-dead-prototypes");
  LLVMValueRef buffer = LLVMGetNamedGlobal(parts, HC_BUFFER_SYMBOL);
  if (buffer)
    define_buffer_variable(l, buffer);
}
