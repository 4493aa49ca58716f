// What the option `limit` keeps for each print, in the code object's own zeroed memory.
#ifndef HCPRINTF_DEVICE_COUNTER_H
#define HCPRINTF_DEVICE_COUNTER_H

#include <stdint.h>

typedef struct hc_counter {
  uint32_t drawn; // Permits given out. It stops soon after the limit, so it never wraps.
  uint32_t done;  // Permits whose lines the host has printed.
} hc_counter;

#endif
