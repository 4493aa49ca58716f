#include "link/pins.h"

#include "link/runtime.h"

#include <string.h>

static LLVMValueRef build_empty_assembly(lowering *l, LLVMTypeRef result, const char *constraints,
                                         LLVMValueRef value) {
  LLVMTypeRef parameter = LLVMTypeOf(value);
  LLVMTypeRef type = LLVMFunctionType(result, &parameter, 1, false);
  LLVMValueRef assembly = LLVMGetInlineAsm(type, "", 0, constraints, strlen(constraints), true,
                                           false, LLVMInlineAsmDialectATT, false);
  LLVMValueRef call = LLVMBuildCall2(l->builder, type, assembly, &value, 1, "");
  mark_as_print(l, call);
  return call;
}

LLVMValueRef build_pinned(lowering *l, LLVMValueRef value) {
  return build_empty_assembly(l, LLVMTypeOf(value), "=v,0", value);
}

// With both alive at once, LLVM must make the move. It would not guard a `v_mov` in our assembly
// against the hardware's hazards.
LLVMValueRef build_moved(lowering *l, LLVMValueRef value) {
  LLVMValueRef copy = build_pinned(l, value);
  build_empty_assembly(l, LLVMVoidTypeInContext(l->context), "v", value);
  return copy;
}
