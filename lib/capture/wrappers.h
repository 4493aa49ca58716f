// Inlines the user's functions that stand between a print and its constants.
#ifndef HCPRINTF_CAPTURE_WRAPPERS_H
#define HCPRINTF_CAPTURE_WRAPPERS_H

#include "lowering.h"

// For functions that hold only a part of a print: a call of a sequence, or a print whose format is
// a parameter. The inliner passes over such wrappers on cold paths, which is where prints are.
void inline_small_wrappers(lowering *l, const value_list *wrappers);
// HIP's assert handler takes its strings as parameters. Inlined, they are constants that fold
// into the format, and the kernel needs the registers of neither the handler nor the string code.
void inline_assert_handler(lowering *l);

#endif
