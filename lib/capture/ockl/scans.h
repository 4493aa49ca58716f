// Removes a loop that looked for a string's NUL, once its count is no longer needed. At -O0 no pass
// would, and it reads past a precision. lengths.c shows such a loop.
#ifndef HCPRINTF_CAPTURE_OCKL_SCANS_H
#define HCPRINTF_CAPTURE_OCKL_SCANS_H

#include "lowering.h"

// Does nothing if the loop has several blocks or any effect, or its values any use.
void remove_scan(lowering *l, LLVMBasicBlockRef loop);

#endif
