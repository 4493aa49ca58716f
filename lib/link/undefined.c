#include "link/link.h"

static bool is_missing(LLVMValueRef function) {
  span name = name_of(function);
  return LLVMIsDeclaration(function) && has_uses(function) &&
         (span_starts_with(name, "__ocml_") || span_starts_with(name, "__ockl_"));
}

void warn_of_missing_libraries(lowering *l) {
  FOR_EACH_FUNCTION(function, l->module) {
    if (!l->options.whole_program || !is_missing(function))
      continue;
    warn(l, LLVMIsAInstruction(LLVMGetUser(LLVMGetFirstUse(function))),
         "'%s' is in AMD's device libraries, which -nogpulib leaves out, so this will not link; "
         "remove -nogpulib. hcprintf flags and hcprintf_enable add it where they find no usable "
         "libraries for the GPU, unless they are given --device-libs or DEVICE_LIBS; "
         "flags --cc asks the compiler that you use",
         span_copy(&l->pool, name_of(function)));
    return;
  }
}
