// Packs a sequence of __ockl_* calls: reads the format and the arguments back out of it, so that it
// can go as one print.
#ifndef HCPRINTF_CAPTURE_OCKL_SEQUENCES_H
#define HCPRINTF_CAPTURE_OCKL_SEQUENCES_H

#include "capture/inventory.h"
#include "print.h"

typedef struct sequence {
  value_list calls; // The begin call, and then the appends.
  block_list scans; // The loops whose counts the print does without.
  print print;
  span cut_format;      // The text of a constant format that its length ends before any NUL.
  const char *obstacle; // Why it cannot be packed, or NULL.
} sequence;

// Changes nothing.
sequence read_sequence(lowering *l, const inventory *found, occurrence begin);
// Returns printf's result.
LLVMValueRef build_sequence(lowering *l, const sequence *packed);

#endif
