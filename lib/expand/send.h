// Sends a message whose format is constant: calls the runtime's message layer, and stores the scalars.
#ifndef HCPRINTF_EXPAND_SEND_H
#define HCPRINTF_EXPAND_SEND_H

#include "expand/operands.h"

// Returns printf's result.
LLVMValueRef build_message(lowering *l, unsigned stream, span format, const operand_list *operands);

typedef struct message_size {
  size_t words; // A string counts as one.
  bool has_strings;
} message_size;

message_size measure_message(span format, const operand_list *operands);

#endif
