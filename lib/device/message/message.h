// Packs each lane's message into its slot, and sends only what is full or finished. A wave holds
// one packet from the first word to the last. A sender whose lanes may differ has this form:
//
//   do
//     while (the lane has a word && has_room(&m))
//       put_word(&m, that word);
//   while (send_due(&m, the lane has a word, this is the end of the message));
//
// The outer loop is uniform, so lanes of different lengths share their round trips.
#ifndef HCPRINTF_DEVICE_MESSAGE_H
#define HCPRINTF_DEVICE_MESSAGE_H

#include "device/transport/port.h"

#define PRINT_FAILED UINT64_MAX

// What a call returns while the lanes are in step: the second is the address of the lane's slot.
typedef word_pair ticket_and_slot;

typedef struct message {
  port to_host;
  uint64_t payload;
  uint32_t slot_offset;
  uint32_t state; // The descriptor's low byte: the begin bit, and the count of words in the slot.
  bool ended;
} message;

static inline uint32_t own_slot_offset(void) { return lane_id() * (uint32_t)sizeof(hc_slot); }

static inline message message_on(port to_host) {
  return (message){to_host, port_payload(&to_host), own_slot_offset(), 0, false};
}

static inline GLOBAL hc_slot *slot_of(const message *m) { return at(m->payload, m->slot_offset); }

// Above it the host keeps the message's id.
static inline GLOBAL uint8_t *descriptor_byte(const message *m) {
  return (GLOBAL uint8_t *)&slot_of(m)->descriptor;
}

// `descriptor` is HC_DESCRIPTOR_BEGIN, or the host's reply to an earlier part of the message.
static inline message open_message(uint64_t address, uint64_t descriptor) {
  message m = message_on(port_open(read_buffer(address, spare_payload())));
  slot_of(&m)->descriptor = descriptor;
  m.state = descriptor & HC_DESCRIPTOR_BEGIN;
  return m;
}

static inline uint32_t words_in_slot(const message *m) {
  return m->state >> HC_DESCRIPTOR_COUNT_SHIFT;
}

static inline bool has_room(const message *m) { return words_in_slot(m) < HC_SLOT_DATA_WORDS; }

static inline void put_word(message *m, uint64_t word) {
  GLOBAL hc_slot *moved = at(m->payload, m->slot_offset + words_in_slot(m) * HC_WORD_BYTES);
  moved->data[0] = word;
  m->state += 1 << HC_DESCRIPTOR_COUNT_SHIFT;
}

// Sends the slots of the lanes that have `more` to put, and with `flush` the others' too, marked
// with the bits of `closing`. Returns whether any lane has more.
static inline bool send_slots(message *m, bool more, bool flush, uint32_t closing) {
  bool sends = !m->ended && (more || flush);
  uint64_t lanes = lanes_where(sends);
  if (sends) {
    *descriptor_byte(m) = (uint8_t)(m->state | (more ? 0 : closing));
    m->state = 0;
    m->ended = !more;
  }
  if (lanes)
    port_round_trip(m->to_host, lanes);
  m->slot_offset = own_slot_offset(); // Made again, so that it holds no register during the trip.
  return any_lane(more);
}

static inline bool send_due(message *m, bool more, bool is_end) {
  return send_slots(m, more, is_end, HC_DESCRIPTOR_END);
}

// Returns the host's last reply: printf's result, if the message has ended.
static inline uint64_t close_message(const message *m) {
  const GLOBAL uint32_t *halves = (GLOBAL uint32_t *)descriptor_byte(m); // A result needs only one.
  uint64_t reply = from_halves(halves[0], halves[1]);
  sync_port();
  if (m->to_host.leads)
    port_close(&m->to_host);
  sync_lanes();
  return reply;
}

#endif
