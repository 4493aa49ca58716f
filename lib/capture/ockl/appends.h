// Follows the handle of an __ockl_* sequence from one call to the next: directly, or as here through
// a variable, and past any code that always leads there.
//
//   %first = call i64 @__ockl_printf_begin(i64 0)
//   store i64 %first, ptr %handle
//   ...
//   %same = load i64, ptr %handle
//   call i64 @__ockl_printf_append_args(i64 %same, ...)
#ifndef HCPRINTF_CAPTURE_OCKL_APPENDS_H
#define HCPRINTF_CAPTURE_OCKL_APPENDS_H

#include "capture/inventory.h"

typedef struct sequence_walk {
  lowering *l;
  const inventory *found;
  arena *pool;
  map handles; // Values that name this sequence's message, and the variables that hold one.
  bool strings_pending; // The sequence has taken a string that could change.
} sequence_walk;

// The append that always follows `call`, exactly once, with nothing on the way that could add to
// the message or change its strings. NULL if there is none.
LLVMValueRef next_append(sequence_walk *walk, LLVMValueRef call);

#endif
