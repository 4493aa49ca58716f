#include "link/link.h"

#include <string.h>

LLVMValueRef build_empty_assembly(lowering *l, LLVMTypeRef result, const char *constraints,
                                  LLVMValueRef value) {
  unsigned count = value ? 1 : 0;
  LLVMTypeRef parameter = value ? LLVMTypeOf(value) : NULL;
  LLVMTypeRef type = LLVMFunctionType(result, &parameter, count, false);
  LLVMValueRef assembly = LLVMGetInlineAsm(type, "", 0, constraints, strlen(constraints), true,
                                           false, LLVMInlineAsmDialectATT, false);
  LLVMValueRef call = LLVMBuildCall2(l->builder, type, assembly, &value, count, "");
  mark_as_print(l, call);
  return call;
}

LLVMValueRef build_pinned(lowering *l, LLVMValueRef value) {
  return build_empty_assembly(l, LLVMTypeOf(value), "=v,0", value);
}
