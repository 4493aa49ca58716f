// The message layer, for the words that every lane sends in step. docs/runtime.md shows the calls
// that a print becomes. The caller stores the scalars itself, so that a call needs the same few
// registers for any number of them.
#include "device/message/message.h"

GLOBAL own_state hc_state = {0};
// The pass defines it: each format of the module, padded with NULs to whole pairs of words.
extern const CONSTANT char hc_formats[];

// What a call returns: the packet's ticket, and the address of the lane's slot.
typedef word_pair hc_message;

// Copies the last pair first, so that the cursor ends where it began. Returns it.
static inline uint32_t copy_format(uint64_t payload, uint32_t slot, uint32_t shape) {
  uint64_t formats = in_scalar64((uint64_t)hc_formats);
  uint32_t bytes = (shape & HC_BEGIN_PAIRS_MASK) * (sizeof(word_pair) >> HC_BEGIN_PAIRS_SHIFT);
  uint32_t cursor = slot + bytes;
  do {
    const GLOBAL word_pair *end = at(formats, (shape & HC_BEGIN_FORMAT_MASK) + bytes);
    cursor = in_vector32(cursor);
    *(GLOBAL word_pair *)at_shared(payload, cursor) = end[-1];
    cursor -= sizeof(word_pair);
    bytes -= sizeof(word_pair);
  } while (bytes);
  return in_vector32(cursor);
}

// Takes a packet, and puts the stream and the start of the format into each lane's slot.
hc_message hc_printf_begin(uint32_t shape) {
  shape = uniform32(shape);
  uint64_t address = hostcall_buffer();
  uint64_t ticket = any_scalar64();
  uint64_t payload = spare_payload();
  uint32_t slot = own_slot_offset();
  if (address) {
    packet held = take_packet(read_buffer(address), is_first_by(slot));
    ticket = held.ticket;
    payload = payload_of(&held);
  }
  slot = copy_format(payload, slot, shape);
  *(GLOBAL word_pair *)at_shared(payload, slot) =
      (word_pair){HC_DESCRIPTOR_BEGIN, shape & HC_BEGIN_STDERR};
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

// Moves all above the two flags up to the count's place, which leaves only the count in the byte.
static inline uint8_t descriptor_of(uint32_t shape) {
  enum { DISTANCE = (1 << HC_DESCRIPTOR_COUNT_SHIFT) - (1 << HC_APPEND_COUNT_SHIFT) };
  _Static_assert(HC_APPEND_KEEPS_PACKET >> HC_APPEND_COUNT_SHIFT << HC_DESCRIPTOR_COUNT_SHIFT > 255,
                 "the flag above the count leaves the byte");
  return (uint8_t)(shape + (shape >> HC_APPEND_COUNT_SHIFT) * DISTANCE);
}

// Sends the slots with the words that the caller has stored, and may end the message.
hc_message hc_append_args(uint64_t ticket, uint64_t slot, uint32_t shape) {
  shape = uniform32(shape);
  *(GLOBAL uint8_t *)slot = descriptor_of(shape);
  uint64_t address = hostcall_buffer();
  if (!address)
    return (hc_message){ticket, slot};
  uint64_t lanes = lanes_where(true);
  buffer from = read_buffer(address);
  sync_lanes();
  uint64_t first_slot = uniform64(slot);
  if (is_first_by((uint32_t)slot)) {
    // While the lane's own operands wait in scalar registers, their vector ones are free.
    ticket = visit_host(from, uniform64(ticket), lanes, shape);
    slot = first_slot;
  }
  sync_lanes();
  return (hc_message){ticket, slot};
}

// For a message that has ended and kept its packet: gives that back, and returns printf's result.
uint32_t hc_print_result(uint64_t ticket, uint64_t slot) {
  uint64_t address = hostcall_buffer();
  if (!address)
    return (uint32_t)PRINT_FAILED;
  packet held = hold_packet(read_buffer(address), ticket);
  uint32_t result = *(GLOBAL uint32_t *)slot;
  give_back(&held);
  return result;
}
