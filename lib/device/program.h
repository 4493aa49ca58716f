// What the pass and the runtime agree on: how a print is described, and the runtime's settings.
#ifndef HCPRINTF_DEVICE_PROGRAM_H
#define HCPRINTF_DEVICE_PROGRAM_H

#include <stdint.h>

// Each call of the message layer has a constant `shape`, which says what it is to do.

// printf_begin: the stream, how many pairs of words to put into the slot, and the format's offset.
enum { HC_BEGIN_STDERR = 1, HC_BEGIN_PAIRS_SHIFT = 1, HC_BEGIN_PAIRS_MASK = 6 };
#define HC_BEGIN_FORMAT_MASK (~UINT32_C(15))

// append_args: the descriptor's begin and end bits, the count of words, and as the highest bit,
// whether the wave keeps the packet. The whole stays below 64, so that it fits into an instruction.
enum { HC_APPEND_COUNT_SHIFT = 2, HC_APPEND_KEEPS_PACKET = 32 };

// append_string_n and append_binary: the kind of each operand, up to the first HC_OPERAND_NONE.
enum {
  HC_STRING_LAST = 1, // Ends the message.
  HC_STRING_COUNT_SHIFT = 4,
  HC_STRING_KINDS_SHIFT = 8,
  HC_STRING_KIND_BITS = 4,
  HC_STRING_KIND_MASK = (1 << HC_STRING_KIND_BITS) - 1,
  // Lanes share their round trips within a call. But each operand costs two VGPRs in every kernel
  // that can reach the function.
  HC_STRING_OPERANDS = 4,
};

typedef enum hc_operand_kind {
  HC_OPERAND_NONE,
  HC_OPERAND_WORD,
  HC_OPERAND_STRING, // A flat address.
  // For the next operand: width | precision << 32. A negative width pads on the right, and a
  // negative precision is none, as with `*` in C.
  HC_OPERAND_LAYOUT,
  HC_OPERAND_BINARY = 8, // A number to send as a string of bits. The flags below add to it.
  HC_BINARY_ALTERNATE = 1,
  HC_BINARY_ZERO_PAD = 2,
  HC_BINARY_UPPER = 4,
} hc_operand_kind;

// The handle of an __ockl_* sequence that prints nothing. No descriptor has reserved bits set.
#define HC_HANDLE_MUTED UINT64_C(0x1c)

typedef enum hc_protocol { HC_PROTOCOL_AUTO, HC_PROTOCOL_STACK, HC_PROTOCOL_PHASE } hc_protocol;

#endif
