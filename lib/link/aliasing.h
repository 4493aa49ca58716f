// Tells LLVM that a store into a packet's slot changes nothing that the program loads. The back
// end makes a uniform load scalar only if no store before it may change what it loads.
#ifndef HCPRINTF_LINK_ALIASING_H
#define HCPRINTF_LINK_ALIASING_H

#include "lowering.h"

void mark_as_slot_store(lowering *l, LLVMValueRef store);
// For every function of the program, since LLVM may yet inline one into another.
void separate_loads_from_slots(lowering *l);

#endif
