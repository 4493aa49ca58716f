// What the pass and the runtime agree on. link/calls.c makes the calls that take these.
#ifndef HCPRINTF_DEVICE_PROGRAM_H
#define HCPRINTF_DEVICE_PROGRAM_H

#include <stdint.h>

// printf_begin has one operand: the stream, how many pairs of words to put into the slot, and the
// offset of the format.
enum { HC_BEGIN_STDERR = 1, HC_BEGIN_PAIRS_SHIFT = 1, HC_BEGIN_PAIRS_MASK = 6 };
#define HC_BEGIN_FORMAT_MASK (~UINT32_C(15))

// append_args takes the low byte of the descriptor, and this above it.
enum { HC_APPEND_CLOSES_PORT = 256 };

// The writer takes a few operands at a time, and their kinds in one word, the first lowest. Lanes
// share their round trips within a call, but each operand costs two VGPRs in the kernel.
enum { HC_MOST_OPERANDS = 4, HC_KIND_BITS = 4, HC_KIND_MASK = (1 << HC_KIND_BITS) - 1 };

typedef enum hc_operand_kind {
  HC_OPERAND_NONE,
  HC_OPERAND_WORD,
  // These lay out the field that follows, and mean what a `*` means in C.
  HC_OPERAND_WIDTH,
  HC_OPERAND_LEFT_WIDTH, // With the flag `-`.
  HC_OPERAND_PRECISION,  // Of several, the least holds.
  // The fields, which travel as strings.
  HC_OPERAND_STRING,     // A flat address.
  HC_OPERAND_BINARY = 8, // A number. The flags below add to it.
  HC_BINARY_ALTERNATE = 1,
  HC_BINARY_ZERO_PAD = 2,
  HC_BINARY_UPPER = 4,
} hc_operand_kind;

// The handle of an __ockl_* sequence that prints nothing. No descriptor has reserved bits set.
#define HC_HANDLE_MUTED UINT64_C(0x1c)

typedef enum hc_protocol { HC_PROTOCOL_AUTO, HC_PROTOCOL_STACK, HC_PROTOCOL_PHASE } hc_protocol;

#endif
