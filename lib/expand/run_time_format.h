// Sends a message whose format the device must read.
#ifndef HCPRINTF_EXPAND_RUN_TIME_FORMAT_H
#define HCPRINTF_EXPAND_RUN_TIME_FORMAT_H

#include "expand/prefix.h"
#include "print.h"

// The stack array in which the prints of one function pass their arguments.
typedef struct word_array {
  LLVMValueRef alloca;
  size_t length;
} word_array;

// Returns printf's result.
LLVMValueRef build_run_time_print(lowering *l, arena *pool, const print *p, const label *prefix,
                                  word_array *shared);

#endif
