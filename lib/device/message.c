// The message layer, for the words that every lane sends in step. docs/runtime.md shows the calls
// that a print becomes. The caller stores the scalars itself, so that a call needs the same few
// registers for any number of them.
#include "message.h"

GLOBAL queues hc_queues = {0};
// Takes the stores of a print when there is no buffer. Nothing reads it.
GLOBAL hc_payload hc_spare_payload = {0};
// The pass defines it: each format of the module, padded with NULs to whole pairs of words.
extern const CONSTANT char hc_formats[];

// What a call returns: the packet's ticket, and the address of the lane's slot. Once the message has
// ended, the first is printf's result.
typedef word_pair hc_message;

// Takes a packet, and puts the stream and the start of the format into each lane's slot.
hc_message hc_printf_begin(uint32_t shape) {
  shape = uniform32(shape);
  uint64_t address = hostcall_buffer();
  uint64_t ticket = PRINT_FAILED;
  uint64_t payload = (uint64_t)&hc_spare_payload;
  if (address) {
    packet held = take_packet(read_buffer(address));
    ticket = held.ticket;
    payload = payload_of(&held);
  }
  uint32_t slot = own_slot_offset();
  *(GLOBAL word_pair *)at(payload, slot) =
      (word_pair){HC_DESCRIPTOR_BEGIN, shape & HC_BEGIN_STDERR};
  uint64_t format = in_scalar64((uint64_t)hc_formats);
  uint32_t bytes = (shape & HC_BEGIN_PAIRS_MASK) * (sizeof(word_pair) >> HC_BEGIN_PAIRS_SHIFT);
#pragma clang loop unroll(disable)
  do {
    word_pair pair =
        ((const GLOBAL word_pair *)at(format, (shape & HC_BEGIN_FORMAT_MASK) + bytes))[-1];
    *(GLOBAL word_pair *)at(payload, slot + bytes) = pair;
    bytes -= sizeof(word_pair);
  } while (bytes);
  keep_implicit_arguments();
  return (hc_message){ticket, payload + slot};
}

// Sends the slots that printf_begin has filled, and the `words` of a long format that are left,
// from the offset `rest`. The last of those stay in the slots.
hc_message hc_append_format(uint64_t ticket, uint64_t slot, uint32_t rest, uint32_t words) {
  uint64_t address = hostcall_buffer();
  if (!address)
    return (hc_message){ticket, slot};
  const CONSTANT uint64_t *next = (const CONSTANT uint64_t *)(hc_formats + uniform32(rest));
  int32_t left = (int32_t)uniform32(words);
  message m = hold_message(hold_packet(read_buffer(address), ticket));
  uint32_t begin = HC_DESCRIPTOR_BEGIN;
  do {
    *descriptor_byte(&m) = (uint8_t)(begin | HC_SLOT_DATA_WORDS << HC_DESCRIPTOR_COUNT_SHIFT);
    round_trip(&m.held, lanes_where(true));
    for (uint32_t i = 0; (int32_t)i < smaller(left, HC_SLOT_DATA_WORDS); i = in_scalar32(i + 1))
      store_word(&m, i, *next++);
    begin = 0;
    left -= HC_SLOT_DATA_WORDS;
  } while (left > 0);
  return (hc_message){m.held.ticket, m.payload + m.slot_offset};
}

// Sends the slots with the words that the caller has stored, and may end the message.
hc_message hc_append_args(uint64_t ticket, uint64_t slot, uint32_t shape) {
  *(GLOBAL uint8_t *)slot = (uint8_t)shape;
  uint64_t address = hostcall_buffer();
  if (!address)
    return (hc_message){ticket, slot};
  shape = uniform32(shape);
  packet held = hold_packet(read_buffer(address), ticket);
  round_trip(&held, lanes_where(true));
  uint32_t low = (uint32_t)held.ticket;
  slot = 0;
  if ((shape & (HC_DESCRIPTOR_END | HC_APPEND_WANTS_RESULT)) != HC_DESCRIPTOR_END) {
    slot = payload_of(&held) + own_slot_offset();
    if (shape & HC_APPEND_WANTS_RESULT)
      low = *(GLOBAL uint32_t *)slot;
  }
  if (shape & HC_DESCRIPTOR_END) {
    give_back(&held);
    slot = 0;
  }
  return (hc_message){held.ticket >> 32 << 32 | low, slot};
}
