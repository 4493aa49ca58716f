// On gfx11, LLVM 22 leaves the blocks that follow `trap; unreachable` half selected, and then dies
// on any call in them. A print or an inlined assert must not be what makes a kernel meet that.
#ifndef HCPRINTF_LINK_TRAP_WORKAROUND_H
#define HCPRINTF_LINK_TRAP_WORKAROUND_H

#include "lowering.h"

// In a module that prints, keeps such a trap from ending its block. Call it before linking.
void isolate_traps(lowering *l);

#endif
