// A hostcall listener for the simulator. It prints what AMD's would, and fails on whatever would
// make AMD's hang, crash or misread, even where the order of events in this run happens to hide it.
#ifndef HCPRINTF_TOOLS_LISTENER_H
#define HCPRINTF_TOOLS_LISTENER_H

#include "simulator/listener/memory.h"

typedef enum listener_protocol { LISTENER_STACK, LISTENER_PHASE } listener_protocol;

enum { LISTENER_MIN_PACKETS = 2, LISTENER_MAX_PACKETS = 4096 };
// Older device libraries send only 8 bits of an event id, which AMD's driver copes with.
enum { LISTENER_DEFAULT_EVENT_ID = 0x7b };

typedef struct listener_options {
  listener_protocol protocol;
  bool old_host; // Steps over a string by the count printed, as AMD's did until January 2026.
  bool is_own;   // Acts as the library of host=own: it polls, and joins the pieces of lines.
  bool no_doorbell;
  bool no_mailbox;
  bool times_out; // A host that nobody wakes looks for packets after a while, as AMD's does.
  uint32_t interrupts_to_lose;
  uint32_t event_id;
  unsigned packet_count;
  uint64_t first_tag; // Cut to the width of a tag.
  unsigned wave_size;
  const sim_gpu *gpu;
} listener_options;

typedef struct listener_stats {
  uint64_t messages;
  uint64_t words;
  uint64_t round_trips;
  uint64_t extra_trips; // Summed over messages: those beyond the fewest that its words need.
  uint64_t pops;        // Under the phase protocol, claims.
  uint64_t give_backs;
  uint64_t peak_packets;
  uint64_t tag_wraps;
  uint64_t bitmap_atomics; // The bitmap is device memory, and shared only to be watched.
} listener_stats;

typedef struct listener listener;

// Lays the hostcall buffer out in `memory`, which must outlive the listener. NULL without memory.
listener *listener_create(const listener_options *options, memory_map *memory);
void listener_destroy(listener *self);

// The value for hidden_hostcall_buffer, and for HC_BUFFER_SYMBOL.
uint64_t listener_buffer(const listener *self);

// The hooks for sim_run. They let the kernel address all of `memory`.
sim_host listener_host(listener *self);

// Serves the packets that other waves had sent when one wave stopped the run, and writes out the
// lines that have no end.
void listener_drain(listener *self);

// The rule that the kernel broke, or NULL.
const char *listener_failure(const listener *self);
listener_stats listener_statistics(const listener *self);

#endif
