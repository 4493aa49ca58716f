#include "link/link.h"

#include <string.h>

static LLVMValueRef pin(lowering *l, LLVMValueRef value, const char *constraints) {
  LLVMTypeRef given = value ? LLVMTypeOf(value) : LLVMVoidTypeInContext(l->context);
  unsigned count = value != NULL;
  LLVMTypeRef type = LLVMFunctionType(given, &given, count, false);
  LLVMValueRef assembly = LLVMGetInlineAsm(type, "", 0, constraints, strlen(constraints), true,
                                           false, LLVMInlineAsmDialectATT, false);
  LLVMValueRef call = LLVMBuildCall2(l->builder, type, assembly, &value, count, "");
  mark_as_print(l, call);
  return call;
}

LLVMValueRef build_pinned(lowering *l, LLVMValueRef value) { return pin(l, value, "=v,0"); }

LLVMValueRef build_pinned_scalar(lowering *l, LLVMValueRef value) { return pin(l, value, "=s,0"); }

LLVMValueRef build_lane_use(lowering *l) { return pin(l, NULL, ""); }
