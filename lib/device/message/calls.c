// What a print with a constant format calls. docs/tutorial.md shows the calls of one print.
//
// The first way to the wire is for the words that every lane sends in step. The caller stores the
// scalars itself, so that a call needs the same few registers for any number of them. From the
// first field on, the writer takes over.
#include "device/message/writer.h"

GLOBAL own_state hc_state = {0};
// The pass defines it: each format of the module, padded with NULs to whole pairs of words.
extern const CONSTANT char hc_formats[];

// Copies the last pair first, so that the cursor ends where it began. Returns it.
static inline uint32_t copy_format(uint64_t payload, uint32_t slot, uint32_t start) {
  uint64_t formats = in_scalar64((uint64_t)hc_formats);
  uint32_t bytes = (start & HC_BEGIN_PAIRS_MASK) * (sizeof(word_pair) >> HC_BEGIN_PAIRS_SHIFT);
  uint32_t cursor = slot + bytes;
  do {
    const GLOBAL word_pair *end = at(formats, (start & HC_BEGIN_FORMAT_MASK) + bytes);
    cursor = in_vector32(cursor);
    *(GLOBAL word_pair *)at_shared(payload, cursor) = end[-1];
    cursor -= sizeof(word_pair);
    bytes -= sizeof(word_pair);
  } while (bytes);
  return in_vector32(cursor);
}

// Opens a port, and puts the stream and the start of the format into each lane's slot.
ticket_and_slot hc_printf_begin(uint32_t start) {
  start = uniform32(start);
  uint64_t address = hostcall_buffer();
  uint64_t ticket = 0;
  uint64_t payload = spare_payload();
  if (address) {
    port to_host = port_open(read_buffer(address, payload));
    ticket = to_host.ticket;
    payload = port_payload(&to_host);
  }
  uint32_t slot = copy_format(payload, own_slot_offset(), start);
  *(GLOBAL word_pair *)at_shared(payload, slot) =
      (word_pair){HC_DESCRIPTOR_BEGIN, start & HC_BEGIN_STDERR};
  end_step();
  // With this last use, the address of the implicit arguments stays in its registers, and the
  // caller need not keep a copy for its next call.
  if (!hc_setting_own_host())
    in_scalar32(uniform32((uint32_t)hostcall_buffer()));
  return (ticket_and_slot){ticket, payload + slot};
}

// Sends the slots that printf_begin has filled, and the `words` of a long format that are left,
// from the offset `rest`. The last of those stay in the slots.
ticket_and_slot hc_append_format(uint64_t ticket, uint64_t slot, uint32_t rest, uint32_t words) {
  uint64_t address = hostcall_buffer();
  if (address) {
    const CONSTANT uint64_t *next = (const CONSTANT uint64_t *)(hc_formats + uniform32(rest));
    const CONSTANT uint64_t *end = next + uniform32(words);
    message m = message_on(port_resume(address, ticket));
    m.state = HC_DESCRIPTOR_BEGIN | HC_SLOT_DATA_WORDS << HC_DESCRIPTOR_COUNT_SHIFT;
    do {
      if (!has_room(&m))
        send_due(&m, true, false);
      put_word(&m, *next);
    } while (++next != end);
    ticket = m.to_host.ticket;
    slot = m.payload + m.slot_offset;
  }
  return (ticket_and_slot){ticket, slot};
}

// Sends the slots with the words that the caller has stored.
ticket_and_slot hc_append_args(uint64_t ticket, uint64_t slot, uint32_t descriptor) {
  *(GLOBAL uint8_t *)slot = (uint8_t)descriptor;
  descriptor = uniform32(descriptor);
  uint64_t address = hostcall_buffer();
  uint64_t lanes = lanes_where(true);
  uint64_t first_slot = uniform64(slot);
  sync_port();
  if (address && (uint32_t)slot == (uint32_t)first_slot) {
    port to_host = port_resume(address, ticket);
    port_receive(&to_host, port_send(&to_host, lanes));
    await_accesses();
    if (descriptor & HC_APPEND_CLOSES_PORT)
      port_close(&to_host);
    // While the lane's operands have waited in scalar registers, their vector ones were free.
    ticket = to_host.ticket;
    slot = first_slot;
  }
  sync_lanes();
  return (ticket_and_slot){ticket, slot};
}

// Closes the port of a message that has ended, and returns printf's result.
uint32_t hc_print_result(uint64_t ticket) {
  uint64_t address = hostcall_buffer();
  if (!address)
    return (uint32_t)PRINT_FAILED;
  message m = message_on(port_resume(address, ticket));
  return (uint32_t)close_message(&m);
}

typedef struct operands {
  uint32_t kinds;      // Uniform.
  uint64_t a, b, c, d; // Not an array: an index would put it in scratch.
  uint32_t next;       // The index of this lane's.
} operands;

static inline uint32_t kinds_left(const operands *o) { return o->kinds >> HC_KIND_BITS * o->next; }

static inline uint64_t next_operand(operands o) {
  return o.next & 2 ? (o.next & 1 ? o.d : o.c) : (o.next & 1 ? o.b : o.a);
}

// Each lane goes through the operands at its own pace, so that lanes with strings of different
// lengths still fill their slots together.
static inline void fill_slots(message *m, field *f, operands *o) {
  do {
    uint32_t kind = has_room(m) && !f->open ? kinds_left(o) & HC_KIND_MASK : HC_OPERAND_NONE;
    if (any_lane(kind)) {
      uint64_t operand = next_operand(*o);
      o->next += kind != HC_OPERAND_NONE;
      if (kind == HC_OPERAND_WORD)
        put_word(m, operand);
      apply_operand(f, kind, operand);
    }
    put_field_words(m, f);
  } while (any_lane((kinds_left(o) || f->open) && has_room(m)));
}

// Returns the ticket and the lane's `state` for the next call, or from the last printf's result.
word_pair hc_append_string_n(uint64_t ticket, uint32_t state, uint32_t kinds, uint64_t a,
                             uint64_t b, uint64_t c, uint64_t d, uint32_t is_last) {
  uint64_t address = hostcall_buffer();
  if (!address)
    return (word_pair){PRINT_FAILED, 0};
  is_last = uniform32(is_last);
  message m = message_on(port_resume(address, ticket));
  m.state = state;
  field f = {.limit = NO_LIMIT};
  operands due = {uniform32(kinds), a, b, c, d, 0};
  do
    fill_slots(&m, &f, &due);
  while (send_due(&m, kinds_left(&due) || f.open, is_last));
  return (word_pair){is_last ? close_message(&m) : m.to_host.ticket, m.state};
}
