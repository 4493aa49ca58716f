// The option `limit`. Each print in the source has a counter in the code object, from which every
// lane that would print draws a permit:
//
//   permit < limit     prints its line
//   permit == limit    says that the rest are dropped, once those lines are out
//   permit > limit     prints nothing
//
// No lane goes on before those lines are out.
#ifndef HCPRINTF_EXPAND_LIMIT_H
#define HCPRINTF_EXPAND_LIMIT_H

#include "print.h"

typedef struct permit {
  LLVMValueRef counter, number; // NULL where no limit applies.
} permit;

// Narrows `*chosen`, which may be NULL for every lane, to the lanes that get a line.
permit draw_permit(lowering *l, const print_list *line, LLVMValueRef *chosen);
// Builds what follows the print, in front of `before`.
void end_permit(lowering *l, const print *p, permit drawn, LLVMValueRef before);

#endif
