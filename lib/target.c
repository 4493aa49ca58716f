#include "target.h"

#include "diagnostics.h"
#include "ir/attributes.h"
#include "ir/build.h"
#include "ir/ir.h"
#include "link/runtime.h"

#include <string.h>

#define VERSION_FLAG "amdhsa_code_object_version"
#define FORMAT_TABLE "llvm.printf.fmts"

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

static LLVMMetadataRef module_flag(const lowering *l, const char *name) {
  return LLVMGetModuleFlag(l->module, name, strlen(name));
}

bool is_openmp(const lowering *l) { return module_flag(l, "openmp-device") != NULL; }

static void settle_code_object(lowering *l, LLVMValueRef where) {
  LLVMMetadataRef flag = module_flag(l, VERSION_FLAG);
  l->code_object = l->options.code_object ? l->options.code_object : default_code_object();
  if (!flag)
    return;
  // The C API gets at a constant in metadata only as an operand of a node.
  LLVMValueRef node = LLVMMetadataAsValue(l->context, LLVMMDNodeInContext2(l->context, &flag, 1));
  uint64_t version = 0;
  is_known_integer(LLVMGetOperand(node, 0), &version);
  if (version != 400 && version != 500 && version != 600)
    fail(l, where, "the module flag " VERSION_FLAG " must be 400, 500 or 600");
  l->code_object = (unsigned)version / VERSION_FLAG_UNIT;
}

static unsigned buffered_format_count(const lowering *l) {
  return LLVMGetNamedMetadataNumOperands(l->module, FORMAT_TABLE);
}

static LLVMValueRef first_call_of(const lowering *l, const char *name) {
  LLVMValueRef function = LLVMGetNamedFunction(l->module, name);
  return function && has_uses(function) ? LLVMIsAInstruction(LLVMGetUser(LLVMGetFirstUse(function)))
                                        : NULL;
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
  LLVMValueRef token = first_call_of(l, "llvm.experimental.convergence.entry");
  if (!token)
    token = first_call_of(l, "llvm.experimental.convergence.anchor");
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
  settle_code_object(l, first);
  if (first_print && l->code_object == 4 && buffered_format_count(l))
    fail(l, first_print,
         "code object v4 has one hidden argument for the hostcall buffer and the printf buffer, "
         "and " FORMAT_TABLE " takes it; use code object v5 or later");
}

// Clang's -mprintf-kind=buffered numbers no format; LLVM's pass counts them from 1.
static bool is_from_llvm_pass(LLVMValueRef entry) {
  unsigned length = 0;
  LLVMValueRef first = LLVMGetMDNodeNumOperands(entry) ? LLVMGetOperand(entry, 0) : NULL;
  const char *format = first ? LLVMGetMDString(first, &length) : NULL;
  return format && !span_starts_with((span){format, length}, "0:0:");
}

void check_not_too_late(lowering *l) {
  unsigned count = buffered_format_count(l);
  LLVMValueRef allocation = first_call_of(l, "__printf_alloc");
  if (!count || !allocation)
    return;
  LLVMValueRef *entries = NEW_ARRAY(&l->pool, LLVMValueRef, count);
  LLVMGetNamedMetadataOperands(l->module, FORMAT_TABLE, entries);
  for (unsigned i = 0; i < count && !l->failed; ++i)
    if (is_from_llvm_pass(entries[i]))
      fail(l, allocation,
           "LLVM's own printf pass (amdgpu-printf-runtime-binding) has already lowered this "
           "module; run hcprintf first: load it with clang -fpass-plugin, or give opt "
           "unoptimised IR (clang -Xclang -disable-llvm-passes, rustc -Cno-prepopulate-passes)");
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
