// The option `limit`. Each print in the source has a counter in the code object, from which every
// lane that would print draws a turn:
//
//   turn < limit     prints its line
//   turn == limit    says that the rest are dropped, once those lines are out
//   turn > limit     prints nothing
//
// No lane goes on before those lines are out.
#ifndef HCPRINTF_EXPAND_LIMIT_H
#define HCPRINTF_EXPAND_LIMIT_H

#include "print.h"

typedef struct turn {
  LLVMValueRef counter, number; // NULL where no limit applies.
} turn;

// Narrows `*chosen`, which may be NULL for every lane, to the lanes that get a line.
turn draw_turn(lowering *l, const print_list *line, LLVMValueRef *chosen);
// Builds what follows the print, in front of `before`.
void end_turn(lowering *l, const print *p, turn drawn, LLVMValueRef before);

#endif
