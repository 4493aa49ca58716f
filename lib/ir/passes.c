#include "ir/ir.h"

#include <llvm-c/Transforms/PassBuilder.h>
#include <stdlib.h>

void run_passes(LLVMModuleRef module, const char *pipeline) {
  LLVMPassBuilderOptionsRef settings = LLVMCreatePassBuilderOptions();
  if (LLVMRunPasses(module, pipeline, NULL, settings))
    abort(); // Only a misspelt pipeline fails.
  LLVMDisposePassBuilderOptions(settings);
}

void mark_for_inlining(lowering *l, LLVMValueRef function) {
  remove_attribute(function, "noinline");
  add_attribute(function, "alwaysinline");
  l->wants_inlining = true;
}

void inline_marked(lowering *l) {
  if (l->wants_inlining)
    run_passes(l->module, "always-inline");
  l->wants_inlining = false;
}
