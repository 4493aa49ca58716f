// The option join=lines: finds the prints that make one line, and may go as one message because no
// thread could tell.
#ifndef HCPRINTF_EXPAND_JOIN_H
#define HCPRINTF_EXPAND_JOIN_H

#include "print.h"

// The print at `call` and those that join it, in their order. A remark explains a line that is
// left unfinished. Leaves the builder at the last.
print_list gather_line(lowering *l, arena *pool, LLVMValueRef call);

#endif
