// What the pass and the runtime agree on: how a print is described, and the runtime's settings.
#ifndef HCPRINTF_DEVICE_PROGRAM_H
#define HCPRINTF_DEVICE_PROGRAM_H

#include <stdint.h>

// A print is one call of the runtime for each chunk. A chunk sends its constant words, and then
// the operands of the call.
typedef struct hc_chunk {
  uint32_t shape; // HC_CHUNK_* flags, the count of operands, and the kind of each.
  uint32_t word_count;
  uint64_t words[];
} hc_chunk;

enum {
  HC_CHUNK_BEGINS = 1, // No packet of the message has been sent yet. Only for hc_print_words.
  HC_CHUNK_LAST = 2,   // Ends the message, gives the packet back, and returns printf's result.
  HC_CHUNK_FIRST = 4,  // Takes a packet. Later chunks get it as the ticket that the call returns.
  HC_CHUNK_COUNT_SHIFT = 4,
  // hc_print_words needs no kinds. It has here the number of words that earlier chunks have left
  // in the slot, and only its first chunk has constant words.
  HC_CHUNK_KINDS_SHIFT = 8,
  HC_CHUNK_FIELD_BITS = 4,
  HC_CHUNK_FIELD_MASK = (1 << HC_CHUNK_FIELD_BITS) - 1,
};

// Operands a call. Each costs two VGPRs in every kernel that can reach the function.
enum { HC_WORD_OPERANDS = 3, HC_FIELD_OPERANDS = 4 };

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

// The handle of an __ockl_* chain that prints nothing. No descriptor has reserved bits set.
#define HC_HANDLE_MUTED UINT64_C(0x1c)

typedef enum hc_protocol { HC_PROTOCOL_AUTO, HC_PROTOCOL_STACK, HC_PROTOCOL_PHASE } hc_protocol;

#endif
