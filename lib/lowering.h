// The state of one run on one module, which every stage shares.
#ifndef HCPRINTF_LOWERING_H
#define HCPRINTF_LOWERING_H

#include "ir/compat.h"
#include "options.h"
#include "support/map.h"

#include <hcprintf/abi.h>
#include <hcprintf/hcprintf.h>
#include <llvm-c/Core.h>

// Starts the name of everything that the pass adds to a module.
#define OWN_PREFIX "hcprintf."

enum {
  FLAT_SPACE = 0,
  GLOBAL_SPACE = 1,
  REGION_SPACE = 2,
  CONSTANT_SPACE = 4,
  PRIVATE_SPACE = 5,
  FIRST_BUFFER_SPACE = 7
};

typedef LIST(LLVMValueRef) value_list;
typedef LIST(LLVMBasicBlockRef) block_list;

typedef struct lowering {
  LLVMModuleRef module;
  LLVMContextRef context;
  LLVMBuilderRef builder;
  LLVMTypeRef i8, i32, i64, flat_pointer;
  options options;
  unsigned code_object; // 4, 5 or 6, once the target is checked.

  hcprintf_handler handler;
  void *handler_context;
  bool precedes_optimiser; // This run only captures, and another will follow.
  bool failed, changed;
  bool wants_inlining; // A function was marked alwaysinline.

  arena pool;
  map warned;              // diagnostics.c
  map origins;             // origin.c
  map variables;           // ir/variables.c
  map needs;               // repair.c
  value_list needy;        // repair.c
  struct runtime *runtime; // runtime.c
} lowering;

#endif
