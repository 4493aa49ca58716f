// A frontend in small: builds a kernel that prints its argument, lowers it, and writes bitcode.
#include <hcprintf/hcprintf.h>
#include <llvm-c/BitWriter.h>
#include <llvm-c/Core.h>
#include <stdio.h>

static void build_kernel(LLVMContextRef context, LLVMModuleRef module) {
  LLVMTypeRef i32 = LLVMInt32TypeInContext(context);
  LLVMTypeRef pointer = LLVMPointerTypeInContext(context, 0);
  LLVMTypeRef printf_type = LLVMFunctionType(i32, &pointer, 1, true);
  LLVMTypeRef kernel_type = LLVMFunctionType(LLVMVoidTypeInContext(context), &i32, 1, false);
  LLVMValueRef kernel = LLVMAddFunction(module, "kernel", kernel_type);
  LLVMSetFunctionCallConv(kernel, LLVMAMDGPUKERNELCallConv);

  LLVMBuilderRef builder = LLVMCreateBuilderInContext(context);
  LLVMPositionBuilderAtEnd(builder, LLVMAppendBasicBlockInContext(context, kernel, ""));
  LLVMValueRef arguments[] = {LLVMBuildGlobalString(builder, "embedded %d\n", "format"),
                              LLVMGetParam(kernel, 0)};
  LLVMBuildCall2(builder, printf_type, LLVMAddFunction(module, "printf", printf_type), arguments, 2,
                 "");
  LLVMBuildRetVoid(builder);
  LLVMDisposeBuilder(builder);
}

static void report(const hcprintf_diagnostic *diagnostic, void *stream) {
  fprintf(stream, "%s\n", diagnostic->message);
}

int main(void) {
  LLVMContextRef context = LLVMContextCreate();
  LLVMModuleRef module = LLVMModuleCreateWithNameInContext("embedded", context);
  LLVMSetTarget(module, "amdgcn-amd-amdhsa");
  build_kernel(context, module);
  bool done = hcprintf_lower(module, "cpu=gfx90a", report, stderr) == HCPRINTF_CHANGED &&
              LLVMWriteBitcodeToFile(module, "-") == 0;
  LLVMContextDispose(context);
  return !done;
}
