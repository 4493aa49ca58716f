#include "capture/capture.h"

#include <llvm-c/DebugInfo.h>
#include <string.h>

// The callers are unknown, but all end in a kernel.
static LLVMValueRef model_for_target(const lowering *l) {
  LLVMValueRef model = NULL;
  FOR_EACH_FUNCTION(function, l->module) {
    if (!LLVMIsDeclaration(function) && (!model || (is_kernel(function) && !is_kernel(model))))
      model = function;
  }
  return model;
}

// On AMDGPU a va_list is one pointer, and va_end does nothing.
static LLVMValueRef build_va_list(lowering *l) {
  LLVMValueRef holder = build_flat(l, build_alloca(l, l->flat_pointer));
  build_intrinsic(l, "llvm.va_start", l->flat_pointer, holder);
  return LLVMBuildLoad2(l->builder, l->flat_pointer, holder, "");
}

static LLVMValueRef build_body(lowering *l, const symbol *s, LLVMValueRef thunk) {
  value_list parameters = {0};
  for (unsigned i = 0; i < LLVMCountParams(thunk); ++i)
    PUSH(&l->pool, parameters, LLVMGetParam(thunk, i));
  if (s->role != ROLE_FAMILY)
    return build_entry(l, s, &parameters, 0, NULL);
  bool takes_rest = LLVMIsFunctionVarArg(LLVMGlobalGetValueType(thunk)) &&
                    strchr(s->parameters, '.') && has_variadic_functions();
  return build_family(l, s, &parameters, takes_rest ? build_va_list(l) : NULL, NULL);
}

LLVMValueRef build_thunk(lowering *l, occurrence function) {
  text name = text_new(&l->pool);
  text_printf(&name, OWN_PREFIX "thunk.%s", function.symbol->name);
  LLVMValueRef model = model_for_target(l);
  LLVMTypeRef type = LLVMGlobalGetValueType(function.value);
  LLVMValueRef thunk = LLVMAddFunction(l->module, name.bytes, type);
  LLVMSetLinkage(thunk, LLVMInternalLinkage);
  add_attribute(thunk, "nounwind");
  make_inlinable(thunk);
  if (model)
    copy_target(model, thunk);

  LLVMPositionBuilderAtEnd(l->builder, LLVMAppendBasicBlockInContext(l->context, thunk, ""));
  LLVMSetCurrentDebugLocation2(l->builder, NULL);
  LLVMValueRef result = build_body(l, function.symbol, thunk);
  if (LLVMGetTypeKind(LLVMGetReturnType(type)) == LLVMVoidTypeKind)
    LLVMBuildRetVoid(l->builder);
  else
    LLVMBuildRet(l->builder, build_result(l, result, LLVMGetReturnType(type)));
  return thunk;
}
