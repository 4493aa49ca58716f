// Lets a kernel keep values in the VGPRs that a print's calls change.
#ifndef HCPRINTF_LINK_VACATING_H
#define HCPRINTF_LINK_VACATING_H

#include "lowering.h"

// Once it is decided which parts of the runtime are inlined.
void vacate_call_registers(lowering *l);

#endif
