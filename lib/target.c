#include "link/link.h"

#include <string.h>

// The flag that this LLVM reads, and its name in the IR of current frontends.
#define VERSION_FLAG HCPRINTF_CODE_OBJECT_FLAG
#define CURRENT_VERSION_FLAG "amdhsa_code_object_version"

// Later triples name the GPU after this, as in amdgpu9.42-amd-amdhsa.
#define ARCHITECTURE "amdgpu"

enum { VERSION_FLAG_UNIT = 100 };

static bool has_triple(const lowering *l) { return *LLVMGetTarget(l->module) != 0; }

static bool has_amdgpu_layout(const lowering *l) {
  return strstr(LLVMGetDataLayoutStr(l->module), "-A5") != NULL;
}

bool is_amdgpu(const lowering *l) {
  span triple = span_of(LLVMGetTarget(l->module));
  if (triple.length)
    return span_starts_with(triple, "amdgcn") || span_starts_with(triple, ARCHITECTURE);
  if (has_amdgpu_layout(l) || *l->options.cpu)
    return true;
  FOR_EACH_FUNCTION(function, l->module) {
    if (LLVMGetFunctionCallConv(function) == LLVMAMDGPUKERNELCallConv)
      return true;
  }
  return false;
}

span gpu_of(lowering *l, LLVMValueRef function) {
  span named = attribute_value(function, "target-cpu");
  const char *triple = LLVMGetTarget(l->module);
  if (named.length || !span_starts_with(span_of(triple), ARCHITECTURE))
    return named;
  text name = text_new(&l->pool);
  for (const char *c = triple + strlen(ARCHITECTURE); *c && *c != '-'; ++c)
    text_printf(&name, "%s%.*s", name.length ? "" : "gfx", *c != '.', c);
  return text_span(&name);
}

// The build asks Clang for HCPRINTF_GPUS: names with a space on both sides.
void check_gpu_option(lowering *l) {
  text word = text_new(&l->pool);
  text_printf(&word, " %s ", l->options.cpu);
  if (*l->options.cpu && !strstr(HCPRINTF_GPUS, word.bytes))
    fail(l, NULL, "invalid value '%s' for option 'cpu'; this LLVM knows:%.*s", l->options.cpu,
         (int)strlen(HCPRINTF_GPUS) - 1, HCPRINTF_GPUS);
}

static LLVMMetadataRef module_flag(const lowering *l, const char *name) {
  return LLVMGetModuleFlag(l->module, name, strlen(name));
}

bool is_openmp(const lowering *l) { return module_flag(l, "openmp-device") != NULL; }

// 0 where the module has no such flag, or it is no number.
static uint64_t flag_value(const lowering *l, const char *name) {
  LLVMMetadataRef flag = module_flag(l, name);
  uint64_t value = 0;
  // The C API gets at a constant in metadata only as an operand of a node.
  if (flag)
    is_known_integer(
        LLVMGetOperand(LLVMMetadataAsValue(l->context, LLVMMDNodeInContext2(l->context, &flag, 1)),
                       0),
        &value);
  return value;
}

// HIP's device code takes the sizes of the host's types. Clang sets both flags so only for Windows.
bool has_short_longs(const lowering *l) {
  enum { WINDOWS_TLS_ALIGNMENT_BITS = 65536 };
  return flag_value(l, "wchar_size") == 2 &&
         flag_value(l, "MaxTLSAlign") == WINDOWS_TLS_ALIGNMENT_BITS;
}

static void settle_code_object(lowering *l, LLVMValueRef where) {
  l->code_object = l->options.code_object ? l->options.code_object : default_code_object();
  const char *flag = VERSION_FLAG;
  if (!module_flag(l, flag))
    flag = CURRENT_VERSION_FLAG;
  if (!module_flag(l, flag))
    return;
  uint64_t version = flag_value(l, flag);
  if (version != 400 && version != 500 && version != 600)
    fail(l, where, "the module flag %s must be 400, 500 or 600", flag);
  l->code_object = (unsigned)version / VERSION_FLAG_UNIT;
}

unsigned buffered_format_count(const lowering *l) {
  return LLVMGetNamedMetadataNumOperands(l->module, FORMAT_TABLE);
}

// These would make the module invalid once it has the triple and the data layout.
static void check_allocas(lowering *l) {
  FOR_EACH_FUNCTION(function, l->module) {
    FOR_EACH_INSTRUCTION(instruction, function) {
      if (!LLVMIsAAllocaInst(instruction) ||
          LLVMGetPointerAddressSpace(LLVMTypeOf(instruction)) == PRIVATE_SPACE)
        continue;
      fail(l, instruction,
           "an alloca is not in addrspace(5); give the frontend the target amdgcn-amd-amdhsa");
      return;
    }
  }
}

// A function may not mix them with convergent calls that have none, such as the runtime's.
static void check_convergence_tokens(lowering *l) {
  LLVMValueRef token = first_call_of(l->module, "llvm.experimental.convergence.entry");
  if (!token)
    token = first_call_of(l->module, "llvm.experimental.convergence.anchor");
  if (token)
    fail(l, token, "a module that prints cannot use convergence control tokens");
}

void check_target(lowering *l, LLVMValueRef first, LLVMValueRef first_print) {
  const char *triple = LLVMGetTarget(l->module);
  if (has_triple(l) && !strstr(triple, "-amdhsa")) {
    fail(l, first,
         "the target is '%s', but only the HSA runtime serves hostcalls; "
         "compile for amdgcn-amd-amdhsa",
         triple);
    return;
  }
  if (!has_triple(l) || !has_amdgpu_layout(l))
    check_allocas(l);
  if (first_print)
    check_convergence_tokens(l);
  if (first_print && ignores_gfx12_scopes() &&
      span_starts_with(
          gpu_of(l, LLVMIsAInstruction(first_print) ? function_of(first_print) : first_print),
          "gfx12"))
    fail(l, first_print,
         "this LLVM gives the atomics of gfx12 no scope, so a print could hang; use LLVM 19 or "
         "later");
  settle_code_object(l, first);
  if (first_print && l->code_object == 4 && buffered_format_count(l))
    fail(l, first_print,
         "code object v4 has one hidden argument for the hostcall buffer and the printf buffer, "
         "and " FORMAT_TABLE " takes it; use code object v5 or later");
}

void record_target(lowering *l) {
  if (!has_triple(l))
    LLVMSetTarget(l->module, "amdgcn-amd-amdhsa");
  if (!has_amdgpu_layout(l))
    LLVMSetDataLayout(l->module, runtime_data_layout(l));
  if (!module_flag(l, VERSION_FLAG))
    LLVMAddModuleFlag(l->module, LLVMModuleFlagBehaviorError, VERSION_FLAG, strlen(VERSION_FLAG),
                      LLVMValueAsMetadata(int32(l, l->code_object * VERSION_FLAG_UNIT)));
  if (!*l->options.cpu)
    return;
  FOR_EACH_FUNCTION(function, l->module) {
    if (!LLVMIsDeclaration(function) && !has_attribute(function, "target-cpu"))
      set_attribute_value(function, "target-cpu", span_of(l->options.cpu));
  }
}
