#include "trap_workaround.h"

#include "ir/attributes.h"
#include "ir/ir.h"
#include "runtime.h"

#include <llvm/Config/llvm-config.h>

static bool may_be_gfx11(LLVMValueRef function) {
  span cpu = attribute_value(function, "target-cpu");
  return !cpu.length || span_starts_with(cpu, "gfx11");
}

static void pad(lowering *l, LLVMValueRef trap) {
  LLVMValueRef next = LLVMGetNextInstruction(trap);
  if (!LLVMIsAUnreachableInst(next) || !may_be_gfx11(function_of(trap)))
    return;
  LLVMTypeRef type = LLVMFunctionType(LLVMVoidTypeInContext(l->context), NULL, 0, false);
  LLVMValueRef nothing =
      LLVMGetInlineAsm(type, "", 0, "", 0, true, false, LLVMInlineAsmDialectATT, false);
  LLVMPositionBuilderBefore(l->builder, next);
  mark_as_print(l, LLVMBuildCall2(l->builder, type, nothing, NULL, 0, ""));
  // Otherwise the optimiser removes whatever follows.
  remove_attribute(trap, "noreturn");
  remove_attribute(callee_of(trap), "noreturn");
}

static bool links_printing_runtime(const lowering *l) {
  FOR_EACH_FUNCTION(function, l->module) {
    if (is_printing_runtime(function))
      return true;
  }
  return false;
}

void pad_traps(lowering *l) {
  if (LLVM_VERSION_MAJOR < 22 || !links_printing_runtime(l))
    return;
  FOR_EACH_FUNCTION(function, l->module) {
    if (!LLVMGetIntrinsicID(function))
      continue;
    FOR_EACH_USE(use, function) {
      if (is_trap(LLVMGetUser(use)))
        pad(l, LLVMGetUser(use));
    }
  }
}
