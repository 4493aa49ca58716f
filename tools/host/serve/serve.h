// The host of host=own: a buffer for each device, and one thread that polls them all and writes
// their text. library.h declares what the rest of the library calls, and text/ does the protocol.
#ifndef HCPRINTF_HOST_SERVE_H
#define HCPRINTF_HOST_SERVE_H

#include "host/library.h"
#include "host/serve/text/text.h"

// buffers.c makes these.
typedef struct device_buffer {
  hsa_agent_t agent;
  void *layout; // The device's address of its hc_phase_buffer.
  packet_array packets;
  struct device_buffer *next;
} device_buffer;

// ---- listener.c ----

// The buffer is the listener's from then on. False if its thread cannot be started.
bool listener_add(device_buffer *buffer);
// The `layout` of the device's buffer, or NULL if it has none.
void *listener_buffer(hsa_agent_t agent);
// Serves the packets that wait, and writes out the lines that have no end yet.
void listener_release_lines(void);
// The same when a kernel has died, with no text left waiting for the callback.
void listener_save_text(void);
// The same, for the handler of a signal.
void listener_save_text_in_handler(void);

// ---- deaths.c ----

// Takes only those signals that the program has left to end it.
void watch_for_signals(void);

// ---- callback.c: for the listener's thread ----

// To the program's callback if it has one, and otherwise to output_write.
text_writer callback_write;
// Passes the text that still waits for the callback to output_write.
void callback_give_up(void);

// ---- output.c ----

text_writer output_write;
// For text that went elsewhere.
void note_activity(void);
// Whether text has been written since the last call with `mark`, or a write is under way.
bool output_is_moving(uint64_t *mark);

#endif
