// What the pass and the gate agree on.
#ifndef HCPRINTF_DEVICE_GATE_H
#define HCPRINTF_DEVICE_GATE_H

#include <hcprintf/table.h>

// What the gate does for a kind of print.
enum { HC_GATE_FILTERS = 1, HC_GATE_TAKES_ONE_LANE = 2, HC_GATE_COUNTS = 4 };

// What it lets a lane send. The notice says that the limit is reached.
typedef enum hc_permit { HC_PERMIT_NONE, HC_PERMIT_LINE, HC_PERMIT_NOTICE } hc_permit;

// What the option `limit` keeps for each print, in the code object's own zeroed memory.
typedef struct hc_counter {
  uint32_t drawn; // Permits given out. It stops soon after the limit, so it never wraps.
  uint32_t done;  // Permits whose lines the host has printed.
} hc_counter;

enum { HC_THREAD_NUMBERS = 2 * HC_DIMENSIONS };

static inline uint32_t hc_prefix_number_count(uint32_t parts) {
  return (parts & HC_PREFIX_PIECE ? HC_PIECE_WORDS : 0) +
         (parts & HC_PREFIX_THREAD ? HC_THREAD_NUMBERS : 0) + (parts & HC_PREFIX_CLOCK ? 1 : 0);
}

#endif
