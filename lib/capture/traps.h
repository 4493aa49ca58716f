// The option traps=report: a line on stderr before each bare trap.
#ifndef HCPRINTF_CAPTURE_TRAPS_H
#define HCPRINTF_CAPTURE_TRAPS_H

#include "lowering.h"

// Whether the instruction is a trap that the option has not dealt with yet.
bool awaits_report(const lowering *l, LLVMValueRef instruction);
// Call it while the chains before the trap are still there.
void report_trap(lowering *l, LLVMValueRef trap);
// A trap that needs no report.
void build_explained_trap(lowering *l);

#endif
