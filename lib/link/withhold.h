// Without the attributor, as at -O0, every kernel lists the hostcall buffer, and so cannot launch
// without PCIe atomics. This takes the buffer from the kernels that provably never read it.
#ifndef HCPRINTF_LINK_WITHHOLD_H
#define HCPRINTF_LINK_WITHHOLD_H

#include "lowering.h"

// Each kernel that keeps the buffer gets a remark with the reason. In code object v4, the
// completion action is withheld likewise.
void withhold_buffer(lowering *l);

#endif
