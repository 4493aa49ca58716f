// The allocations that a kernel may address. Everything else is a wild address to the simulator.
#ifndef HCPRINTF_TOOLS_LISTENER_MEMORY_H
#define HCPRINTF_TOOLS_LISTENER_MEMORY_H

#include "simulator/gpu/sim.h"

// Fills what nobody has written. As an address it is wild, and as a descriptor it is invalid.
enum { MEMORY_POISON = 0xa5 };

typedef enum memory_kind {
  MEMORY_DEVICE,
  MEMORY_READ_ONLY,
  MEMORY_WATCHED, // The listener sees every access.
} memory_kind;

// Starts zeroed.
typedef struct memory_map {
  sim_region *regions;
  size_t count;
} memory_map;

// Zeroed and page-aligned, between margins that no other allocation uses. NULL on failure.
void *memory_allocate(memory_map *map, size_t size, memory_kind kind);
// Names the latest allocation in messages. The text is not copied.
void memory_name_last(memory_map *map, const char *name);
// The allocation that holds the address, or in whose margin it lies.
bool memory_find(const memory_map *map, uint64_t address, sim_region *region);
void memory_free(memory_map *map);

#endif
