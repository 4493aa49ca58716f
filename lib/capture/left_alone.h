// Tells the user about the prints that the pass cannot take over, and what to do about them.
#ifndef HCPRINTF_CAPTURE_LEFT_ALONE_H
#define HCPRINTF_CAPTURE_LEFT_ALONE_H

#include "lowering.h"

// An error for a module that comes too late: LLVM's own printf pass has lowered it, or the
// optimiser has changed the parameters of AMD's functions.
void check_not_too_late(lowering *l);
// A warning for prints that AMD's libraries have been inlined into, and for buffered prints under
// options that they ignore.
void warn_of_foreign_prints(lowering *l);
// A warning for AMD's SPIR-V, which becomes AMDGPU code only when it is loaded.
void warn_of_spirv(lowering *l);

#endif
