// Finds the calls after which a thread can only die: by a trap, `abort` or `s_endpgm`.
#ifndef HCPRINTF_IR_ENDINGS_H
#define HCPRINTF_IR_ENDINGS_H

#include "lowering.h"

// What is known so far. It holds until the module's control flow changes.
typedef struct endings {
  lowering *l;
  map analysed; // Functions.
  map doomed;   // Calls, and the functions that never come back.
  map last_resorts;
} endings;

endings new_endings(lowering *l);
// Whether every way on from the call, within its function, ends the thread.
bool leads_to_death(endings *known, LLVMValueRef call);
// The same, or the call is in a function that is called only on such a way.
bool precedes_death(endings *known, LLVMValueRef call);

#endif
