// Follows an __ockl_* chain from one call to the next.
#ifndef HCPRINTF_CAPTURE_OCKL_APPENDS_H
#define HCPRINTF_CAPTURE_OCKL_APPENDS_H

#include "capture/inventory.h"

typedef struct link_walk {
  lowering *l;
  const inventory *found;
  arena *pool;
  map handles;          // Values that name this chain's message, and the variables that hold one.
  map between;          // The instructions between its calls.
  bool strings_pending; // The chain has taken a string that could change.
} link_walk;

// The append that always follows `link`, exactly once, with nothing on the way that could add to
// the message or change its strings. NULL if there is none.
LLVMValueRef next_link(link_walk *walk, LLVMValueRef link);

#endif
