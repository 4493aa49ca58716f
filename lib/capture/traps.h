// The option traps=report: a line on stderr before each bare trap.
#ifndef HCPRINTF_CAPTURE_TRAPS_H
#define HCPRINTF_CAPTURE_TRAPS_H

#include "lowering.h"

// Whether the instruction is a trap that the option has not dealt with yet.
bool awaits_report(const lowering *l, LLVMValueRef instruction);
// The trap that ends an assert gets no second message.
void report_trap(lowering *l, LLVMValueRef trap, bool ends_assert);
// A trap that needs no report.
void build_explained_trap(lowering *l);

#endif
