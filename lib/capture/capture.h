// The first stage: every way to print becomes the one call of print.h.
#ifndef HCPRINTF_CAPTURE_CAPTURE_H
#define HCPRINTF_CAPTURE_CAPTURE_H

#include "lowering.h"

// Checks the module first, and changes it only if there is no error. Returns whether it has prints
// or anything else of ours. Before the optimiser, it holds back what that may yet make regular.
bool capture(lowering *l);
// Once nothing calls them: AMD's definitions too, with what only they called.
void delete_captured_functions(lowering *l);

#endif
