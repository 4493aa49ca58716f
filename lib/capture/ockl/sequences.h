// Raises an __ockl_* chain back to a format and its arguments.
#ifndef HCPRINTF_CAPTURE_OCKL_SEQUENCES_H
#define HCPRINTF_CAPTURE_OCKL_SEQUENCES_H

#include "capture/inventory.h"
#include "print.h"

typedef struct chain {
  value_list links; // The begin call, and then the appends.
  print print;
} chain;

// Changes nothing. Returns false where the chain is too irregular to raise.
bool read_chain(lowering *l, const inventory *found, occurrence begin, chain *raised);
// Erases the calls and their strlen loops. The last call's uses get `result`.
void erase_chain(lowering *l, const inventory *found, const chain *raised, LLVMValueRef result);

#endif
