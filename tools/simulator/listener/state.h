// What the listener's files share. Every bool result is false once `listener_fail` has been called.
#ifndef HCPRINTF_TOOLS_LISTENER_STATE_H
#define HCPRINTF_TOOLS_LISTENER_STATE_H

#include "host/serve/text/text.h"
#include "simulator/listener/listener.h"

#include <inttypes.h>

// A packet goes round these in order, and from ANSWERED back to HELD.
typedef enum packet_state {
  PACKET_FREE,
  PACKET_HELD,
  PACKET_SENT,
  PACKET_ANSWERED, // The host is done, but the wave cannot know that yet.
} packet_state;

typedef struct packet {
  packet_state state;
  uint64_t wave;            // Its holder, unless it is free.
  uint64_t entry;           // Its tagged index, under the stack protocol.
  unsigned polls;           // By its holder, since it was taken or sent.
  struct packet *next_held; // In its holder's bucket.
} packet;

typedef struct message {
  uint64_t *words;
  size_t count, capacity;
  size_t trips;
  uint64_t wave;
  unsigned lane;
  bool open;
  size_t next_unused; // An id, or 0.
} message;

// A message's id is its index plus one, so that a descriptor that lost its id is never valid.
typedef struct message_table {
  message *items;
  size_t count, capacity;
  size_t first_unused;
  size_t open_count;
} message_table;

typedef struct stack_state {
  hc_stack_buffer *buffer;
  hc_stack_header *headers;
  uint64_t *free_entries; // What the free stack must hold, from the bottom up.
  unsigned free_count;
  uint64_t batch; // The rest of the ready stack that the host took.
} stack_state;

typedef struct phase_state {
  hc_phase_header *headers;
  uint32_t *device_phases, *host_phases, *occupied;
  unsigned next, limit; // Of the host's present scan. It sleeps while the limit is 0.
  unsigned next_limit;  // One more than the last packet that this scan served, or 0.
} phase_state;

typedef struct doorbell {
  hc_signal *signal;
  uint64_t *mailbox;
  uint64_t seen_value; // When the host last looked.
  bool mailbox_full;
  bool rung;
  unsigned idle_steps;
} doorbell;

typedef struct protocol {
  // Returns the buffer, or NULL without memory.
  void *(*create)(listener *self);
  // Judges an access to anything but the payloads and the doorbell.
  bool (*observe)(listener *self, const sim_access *access);
  // What such an access is for. It is asked first, while the packets' states are as it found them.
  sim_purpose (*purpose)(const listener *self, const sim_access *access);
  // Goes on with the work that the host woke for. SIM_HOST_IDLE means that it sleeps.
  sim_host_state (*serve)(listener *self);
  // Starts that work. Only a timeout wakes the host without a new value of the signal.
  void (*wake)(listener *self, bool new_value);
} protocol;

extern const protocol stack_protocol, phase_protocol;

struct listener {
  listener_options options;
  const protocol *protocol;
  memory_map *memory;
  void *buffer;
  hc_payload *payloads;
  packet *packets;
  packet **held;      // Buckets, by the holder's number modulo the count of packets.
  unsigned unnoticed; // Packets that were sent, and that the host has not yet found.
  doorbell doorbell;
  stack_state stack;
  phase_state phase;
  message_table messages;
  line_joiner joiner;
  listener_stats stats;
  char failure[512];
};

// Keeps the first failure, and returns false.
__attribute__((format(printf, 2, 3))) bool listener_fail(listener *self, const char *format, ...);

static inline bool access_within(const sim_access *access, const void *start, size_t size) {
  return access->address - (uintptr_t)start < size;
}

// Whether it changed memory, or could have: a failed swap does not count.
static inline bool access_writes(const sim_access *access) {
  return access->kind == SIM_STORE ||
         (access->kind == SIM_ATOMIC && access->before != access->after);
}

// packets.c: who owns a packet, under either protocol.
packet *packet_of_wave(const listener *self, uint64_t wave);
// `verb` completes "wave 3 ... packet 5".
bool packet_require_held(listener *self, uint64_t index, uint64_t wave, const char *verb);
bool packet_take(listener *self, uint64_t index, uint64_t wave);
bool packet_send(listener *self, uint64_t index, uint64_t wave);
bool packet_serve(listener *self, uint64_t index, uint32_t service, uint64_t active_mask);
sim_purpose packet_poll_purpose(const listener *self, uint64_t index, uint64_t wave);
// The wave read the word that says whether the host is done.
bool packet_poll(listener *self, uint64_t index, uint64_t wave);
bool packet_give_back(listener *self, uint64_t index, uint64_t wave);

// doorbell.c
bool doorbell_create(listener *self);
bool doorbell_covers(const listener *self, const sim_access *access);
sim_purpose doorbell_purpose(const listener *self, const sim_access *access);
bool doorbell_observe(listener *self, const sim_access *access);
bool doorbell_interrupt(listener *self, uint64_t wave, uint32_t event_id);
// Fails, and says which step of a ring would have woken the host.
bool doorbell_missed(listener *self, uint64_t wave);
// A step of a host that sleeps.
sim_host_state doorbell_wait(listener *self, bool stalled);

// messages.c
bool messages_receive(listener *self, hc_slot *slot, uint64_t wave, unsigned lane);
bool messages_require_ended(listener *self, uint64_t wave);
void messages_free(message_table *table);

// format.c
void format_init(listener *self);
// Prints nothing of a message that fails.
bool format_print(listener *self, const message *ended, int *result);

#endif
