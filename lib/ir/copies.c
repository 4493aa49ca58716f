// The C API cannot copy a function, but the inliner can: into a new one that only calls it. The
// copy's instructions keep their places, though a debugger will not find it.
#include "ir/ir.h"

static LLVMValueRef declare_copy(lowering *l, LLVMValueRef function) {
  text name = text_new(&l->pool);
  text_printf(&name, "%s" COPY_SUFFIX, span_copy(&l->pool, name_of(function)));
  LLVMValueRef copy = LLVMAddFunction(l->module, name.bytes, LLVMGlobalGetValueType(function));
  LLVMSetLinkage(copy, LLVMInternalLinkage);
  LLVMSetFunctionCallConv(copy, LLVMGetFunctionCallConv(function));
  copy_attributes(&l->pool, function, copy);
  copy_signature_attributes(&l->pool, function, copy);
  return copy;
}

static void build_forwarding(lowering *l, LLVMValueRef copy, LLVMValueRef function) {
  LLVMValueRef *parameters = NEW_ARRAY(&l->pool, LLVMValueRef, LLVMCountParams(copy));
  LLVMGetParams(copy, parameters);
  LLVMPositionBuilderAtEnd(l->builder, LLVMAppendBasicBlockInContext(l->context, copy, ""));
  LLVMSetCurrentDebugLocation2(l->builder, NULL);
  LLVMValueRef call = build_call(l, function, parameters, LLVMCountParams(copy));
  LLVMSetInstructionCallConv(call, LLVMGetFunctionCallConv(function));
  add_attribute(call, "alwaysinline");
  LLVMBuildRet(l->builder, has_type(call, LLVMVoidTypeKind) ? NULL : call);
}

// With NULL for `within`, all of them.
static void redirect_calls(lowering *l, LLVMValueRef from, LLVMValueRef to, const map *within) {
  value_list calls = calls_of(l, from);
  for (size_t i = 0; i < calls.count; ++i)
    if (!within || map_get(within, function_of(calls.items[i])))
      LLVMSetOperand(calls.items[i], LLVMGetNumOperands(calls.items[i]) - 1, to);
}

// Meanwhile every call goes to a copy, since the inliner refuses a function that calls itself.
void copy_functions(lowering *l, const value_list *functions, const map *keeping) {
  LLVMValueRef *copies = NEW_ARRAY(&l->pool, LLVMValueRef, functions->count);
  for (size_t i = 0; i < functions->count; ++i) {
    remove_attribute(functions->items[i], "alwaysinline"); // Or the inliner would delete it.
    copies[i] = declare_copy(l, functions->items[i]);
    redirect_calls(l, functions->items[i], copies[i], NULL);
    build_forwarding(l, copies[i], functions->items[i]);
  }
  if (functions->count)
    run_passes(l->module, "always-inline");
  for (size_t i = 0; i < functions->count; ++i)
    redirect_calls(l, copies[i], functions->items[i], keeping);
}
