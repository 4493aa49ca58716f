// Which modules are ours, and for what GPU and code object version they are lowered.
#ifndef HCPRINTF_TARGET_H
#define HCPRINTF_TARGET_H

#include "lowering.h"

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
