// The second stage: every call of print.h becomes calls of the runtime.
#ifndef HCPRINTF_EXPAND_EXPAND_H
#define HCPRINTF_EXPAND_EXPAND_H

#include "lowering.h"

void expand_prints(lowering *l);

#endif
