// Gives back to loop counters the proof that they do not wrap, which a print in the loop costs them.
#ifndef HCPRINTF_LINK_COUNTERS_H
#define HCPRINTF_LINK_COUNTERS_H

#include "lowering.h"

void restore_counter_flags(LLVMValueRef function);

#endif
