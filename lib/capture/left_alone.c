#include "capture/capture.h"

#define LOWER_EARLIER                                                                              \
  "lower the module before AMD's device libraries are linked into it and it is optimised (in "     \
  "Triton, before link_extern_libs)"

// Clang's -mprintf-kind=buffered numbers no format; LLVM's pass counts them from 1.
static bool is_from_llvm_pass(LLVMValueRef entry) {
  unsigned length = 0;
  LLVMValueRef first = LLVMGetMDNodeNumOperands(entry) ? LLVMGetOperand(entry, 0) : NULL;
  const char *format = first ? LLVMGetMDString(first, &length) : NULL;
  return format && !span_starts_with((span){format, length}, "0:0:");
}

static void check_llvm_pass(lowering *l) {
  unsigned count = buffered_format_count(l);
  LLVMValueRef allocation = first_call_of(l->module, "__printf_alloc");
  if (!count || !allocation ||
      !LLVMIsDeclaration(LLVMGetNamedFunction(l->module, "__printf_alloc")))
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

void check_not_too_late(lowering *l) {
  if (is_openmp(l))
    return;
  check_llvm_pass(l);
  for (const symbol *s = SYMBOLS; s->name && !l->failed; ++s) {
    LLVMValueRef function = LLVMGetNamedFunction(l->module, s->name);
    if (function && is_sequence_call(s) && is_local(function) &&
        !suits(s, LLVMGlobalGetValueType(function)))
      fail(l, function, "the optimiser has dropped parameters of '%s'; " LOWER_EARLIER, s->name);
  }
}

static bool is_printf_service(LLVMValueRef value) {
  uint64_t number;
  if (LLVMIsAConstantDataVector(value))
    value = LLVMGetAggregateElement(value, 0);
  return is_integer_of(value, 32) && is_known_integer(value, &number) &&
         number == HC_SERVICE_PRINTF;
}

// What is left of AMD's printf after inlining. It is a call with printf's service,
//
//   call <2 x i64> @__ockl_hostcall_internal(ptr %buffer, i32 2, ...)
//
// or the stores that fill a packet's header, where the service may be the first of a vector:
//
//   store i64 %ballot, ptr %lanes
//   store i32 2, ptr %service
static LLVMValueRef find_hostcall_print(LLVMBasicBlockRef block) {
  LLVMValueRef service = NULL;
  bool stores_lanes = false;
  FOR_EACH_IN_BLOCK(at, block) {
    if (calls_prefix(at, "__ockl_hostcall_") && LLVMGetNumArgOperands(at) > 1 &&
        (is_printf_service(LLVMGetOperand(at, 0)) || is_printf_service(LLVMGetOperand(at, 1))))
      return at;
    if (!LLVMIsAStoreInst(at))
      continue;
    LLVMValueRef stored = LLVMGetOperand(at, 0);
    service = is_printf_service(stored) ? at : service;
    stores_lanes |=
        calls_prefix(stored, "llvm.amdgcn.ballot") || calls_prefix(stored, "llvm.read_register");
  }
  return stores_lanes ? service : NULL;
}

static LLVMValueRef find_inlined_print(const lowering *l) {
  if (!first_call_of(l->module, "llvm.amdgcn.s.sendmsg")) // Every hostcall sends an interrupt.
    return NULL;
  FOR_EACH_FUNCTION(function, l->module) {
    if (span_starts_with(name_of(function), "__ockl_"))
      continue;
    FOR_EACH_BLOCK(block, function) {
      if (find_hostcall_print(block))
        return find_hostcall_print(block);
    }
  }
  return NULL;
}

void warn_of_foreign_prints(lowering *l) {
  LLVMValueRef inlined = find_inlined_print(l);
  if (inlined)
    warn(l, inlined,
         "AMD's printf is already inlined here, so it stays as it is and no option applies to "
         "it; " LOWER_EARLIER);
  if (buffered_format_count(l) && !is_stripped(l, 0) && !is_openmp(l))
    warn(l, NULL,
         "buffered prints stay Clang's own, with their faults: some formats print wrong text, a "
         "trap loses every line, and no option but strip applies; remove -mprintf-kind=buffered");
}

void warn_of_spirv(lowering *l) {
  const options *o = &l->options;
  bool has_work = drops_lines(o) || shapes_lines(o) || o->strip || o->report_traps ||
                  first_call_of(l->module, "__ockl_printf_begin") ||
                  first_call_of(l->module, "printf");
  if (has_work && span_starts_with(span_of(LLVMGetTarget(l->module)), "spirv64-amd-"))
    warn(l, NULL,
         "left as it is: SPIR-V is compiled for its GPU only when it is loaded, so its prints stay "
         "Clang's own and no option applies; name the GPU, as in --offload-arch=gfx90a");
}
