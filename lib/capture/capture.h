// The first stage: every way to print becomes the one call of print.h.
#ifndef HCPRINTF_CAPTURE_CAPTURE_H
#define HCPRINTF_CAPTURE_CAPTURE_H

#include "lowering.h"

typedef enum capture_mode {
  CAPTURE_EARLY, // Holds back what the optimiser may yet make regular.
  CAPTURE_ALL,
} capture_mode;

// Checks the module first, and changes it only if there is no error. Returns whether it has prints
// or anything else of ours.
bool capture(lowering *l, capture_mode mode);
// Once nothing calls them: AMD's definitions too, with what only they called.
void delete_captured_functions(lowering *l);

#endif
