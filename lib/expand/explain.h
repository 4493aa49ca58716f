// What the user is told about a print: warnings for its faults, and a remark on its cost.
#ifndef HCPRINTF_EXPAND_EXPLAIN_H
#define HCPRINTF_EXPAND_EXPLAIN_H

#include "expand/send.h"
#include "ir/strings.h"

void warn_about_plan(lowering *l, LLVMValueRef call, const known_string *format,
                     const plan *planned, size_t argument_count);
void remark_on_plan(lowering *l, LLVMValueRef call, span format, const plan *planned,
                    message_size size);
void remark_on_run_time_format(lowering *l, LLVMValueRef call);

#endif
