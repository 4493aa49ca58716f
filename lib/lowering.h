// The state of one run on one module, which every stage shares.
#ifndef HCPRINTF_LOWERING_H
#define HCPRINTF_LOWERING_H

#include "control/control.h"
#include "ir/compat.h"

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
typedef LIST(const char *) name_list;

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

  LLVMValueRef table; // With control=launch, from expansion on.

  arena pool;
  map warned;              // diagnostics.c
  map origins;             // origin.c
  map variables;           // ir/variables.c
  map needs;               // repair.c
  name_list inlined;       // ir/inlining.c
  struct runtime *runtime; // runtime.c
} lowering;

// diagnostics.c: messages to the caller's handler. `where` is an instruction, a function, or NULL
// for the module.

__attribute__((format(printf, 3, 4))) void fail(lowering *l, LLVMValueRef where, const char *format,
                                                ...);
// Once for each text and place, however often the optimiser has copied the instruction.
__attribute__((format(printf, 3, 4))) void warn(lowering *l, LLVMValueRef where, const char *format,
                                                ...);
// Only if remarks are wanted, and only in the second half.
__attribute__((format(printf, 4, 5))) void remark(lowering *l, LLVMValueRef where, const char *name,
                                                  const char *format, ...);

// ident.c: a lowered module names the release and the options that it was lowered with.

void record_options(lowering *l);
// For options that come too late to apply.
void warn_if_lowered(lowering *l);
bool has_lowered_prints(lowering *l);

// target.c: which modules are ours, and for what GPU and code object version they are lowered.

// The formats of -mprintf-kind=buffered, and of LLVM's own printf pass.
#define FORMAT_TABLE "llvm.printf.fmts"

// A module with no triple counts if anything else in it, or the option `cpu`, says AMDGPU.
bool is_amdgpu(const lowering *l);
// Such as "gfx90a", from the function or else the triple. Empty where neither names a GPU.
span gpu_of(lowering *l, LLVMValueRef function);
// Reports a value of the option `cpu` that this LLVM does not know: llc would abort on it.
void check_gpu_option(lowering *l);
// Whether the module is OpenMP's, whose runtime serves no hostcalls.
bool is_openmp(const lowering *l);
// Whether a `long` has 32 bits.
bool has_short_longs(const lowering *l);
unsigned buffered_format_count(const lowering *l);
// Reports what rules the module out, and settles the code object version. `first` is something to
// lower, and `first_print` is a print that can run, or NULL.
void check_target(lowering *l, LLVMValueRef first, LLVMValueRef first_print);
// Writes what was settled into the module, so that llc agrees.
void record_target(lowering *l);

#endif
