// Takes back what attributes promise, where new code has made them untrue.
#ifndef HCPRINTF_LINK_REPAIR_H
#define HCPRINTF_LINK_REPAIR_H

#include "lowering.h"

typedef enum need {
  NEED_EFFECTS = 1, // It has side effects, and lanes must reach it together.
  NEED_HOSTCALL = 2,
  NEED_IMPLICIT_ARGUMENTS = 4,
  NEED_IDS = 8,
} need;

// Records what the function at the builder now needs: a set of NEED_* bits.
void note_needs(lowering *l, unsigned needs);
// Repairs the functions noted so far, and every function and call that can reach them.
// Their fixed allocas move to the top, out of the way of new branches.
void repair_attributes(lowering *l);

#endif
