// The fault: on gfx11, a block that ends in `trap; unreachable` leaves the blocks after it half
// selected, and a call in one of them is then an "Unsupported instruction". Seen in LLVM 22, and
// not in 18 to 21 or 23. test/hip/trap-before-print.hip shows it.
//
// Where a function has several exits and lanes may part before one, the back end first merges them,
// and then no trap ends its block. So this adds such an exit, which is never taken:
//
//   %zero = call i32 asm sideeffect "", "=v,0"(i32 0)
//   br (%zero != 0), label %exit.unused, label %body
//
// That serves for a trap that link-time optimisation inlines from another module too.
#include "link/link.h"

#include <llvm-c/DebugInfo.h>

static bool meets_other_modules(const lowering *l) {
  FOR_EACH_FUNCTION(function, l->module) {
    if (!is_local(function) && !is_kernel(function) && !LLVMGetIntrinsicID(function))
      return !l->options.whole_program;
  }
  return false;
}

static void add_unused_exit(lowering *l, LLVMValueRef function) {
  LLVMValueRef start = first_after_allocas(function);
  LLVMPositionBuilderAtEnd(l->builder, split_before(l, start));
  LLVMValueRef parts = LLVMBuildIsNotNull(l->builder, build_pinned(l, int32(l, 0)), "");
  LLVMBasicBlockRef exit = LLVMAppendBasicBlockInContext(l->context, function, "exit.unused");
  LLVMBuildCondBr(l->builder, parts, exit, LLVMGetInstructionParent(start));
  LLVMPositionBuilderAtEnd(l->builder, exit);
  build_pinned(l, int32(l, 0)); // The optimiser would remove an empty block.
  LLVMBuildUnreachable(l->builder);
}

void work_around_traps(lowering *l) {
  if (!miscompiles_calls_after_traps())
    return;
  bool has_trap =
      first_call_of(l->module, "llvm.trap") || first_call_of(l->module, "llvm.ubsantrap");
  bool may_get_trap = has_trap || meets_other_modules(l);
  callers printing = find_callers_of_all(l, is_printing_runtime);
  LLVMSetCurrentDebugLocation2(l->builder, NULL);
  for (size_t i = 0; i < printing.functions.count; ++i) {
    LLVMValueRef function = printing.functions.items[i];
    span gpu = gpu_of(l, function);
    if (!is_own(function) &&
        (gpu.length ? may_get_trap && span_starts_with(gpu, "gfx11") : has_trap))
      add_unused_exit(l, function);
  }
}
