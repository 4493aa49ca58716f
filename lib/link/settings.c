#include "device/program.h"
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

// device/gate/thread.h says what becomes of the gate under each value of the option `control`.
static void apply_table(lowering *l, LLVMModuleRef parts) {
  LLVMValueRef declared = LLVMGetNamedGlobal(parts, OWN_PREFIX "own_table");
  if (declared && l->table) {
    LLVMSetValueName2(declared, name_of(l->table).bytes, name_of(l->table).length);
    LLVMSetVisibility(declared, LLVMDefaultVisibility); // The linker takes the narrower one.
    return;
  }
  FOR_EACH_FUNCTION(function, parts) { remove_attribute(function, "noinline"); }
  if (!declared)
    return;
  hc_table fixed = {.settings = l->options.settings};
  LLVMValueRef bytes =
      LLVMConstStringInContext2(l->context, (const char *)&fixed, sizeof fixed, true);
  LLVMValueRef table = LLVMAddGlobalInAddressSpace(parts, LLVMTypeOf(bytes), "", CONSTANT_SPACE);
  LLVMSetInitializer(table, bytes);
  LLVMSetGlobalConstant(table, true);
  LLVMSetLinkage(table, LLVMPrivateLinkage);
  LLVMReplaceAllUsesWith(declared, table);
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
  apply_setting(l, parts, "hc_setting_at_launch", l->options.at_launch);
  apply_table(l, parts);
  run_passes(parts, "function(instsimplify,simplifycfg,instsimplify),strip-dead-prototypes");
  LLVMValueRef buffer = LLVMGetNamedGlobal(parts, HC_BUFFER_SYMBOL);
  if (buffer) {
    LLVMSetInitializer(buffer, int64(l, 0));
    export_to_host(buffer);
  }
}
