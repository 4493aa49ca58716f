#include "link/link.h"

#include <string.h>

LLVMValueRef build_pinned(lowering *l, LLVMValueRef value) {
  static const char CONSTRAINTS[] = "=v,0";
  LLVMTypeRef given = LLVMTypeOf(value);
  LLVMTypeRef type = LLVMFunctionType(given, &given, 1, false);
  LLVMValueRef assembly = LLVMGetInlineAsm(type, "", 0, CONSTRAINTS, strlen(CONSTRAINTS), true,
                                           false, LLVMInlineAsmDialectATT, false);
  LLVMValueRef call = LLVMBuildCall2(l->builder, type, assembly, &value, 1, "");
  mark_as_print(l, call);
  return call;
}
