#include "simulator/listener/memory.h"

#include <stdlib.h>
#include <sys/mman.h>

// On either side of an allocation. It is a multiple of any page's size.
enum { MARGIN_BYTES = 1 << 16 };

static sim_range with_margins(sim_range range) {
  return (sim_range){range.address - MARGIN_BYTES, MARGIN_BYTES + range.size + MARGIN_BYTES};
}

void *memory_allocate(memory_map *map, size_t size, memory_kind kind) {
  sim_region *regions = realloc(map->regions, (map->count + 1) * sizeof *regions);
  if (!regions)
    return NULL;
  map->regions = regions;
  char *mapped = mmap(NULL, MARGIN_BYTES + size + MARGIN_BYTES, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED)
    return NULL;
  void *data = mapped + MARGIN_BYTES;
  regions[map->count++] = (sim_region){.range = {(uintptr_t)data, size},
                                       .read_only = kind == MEMORY_READ_ONLY,
                                       .shared = kind == MEMORY_WATCHED};
  return data;
}

void memory_name_last(memory_map *map, const char *name) {
  map->regions[map->count - 1].name = name;
}

bool memory_find(const memory_map *map, uint64_t address, sim_region *region) {
  for (size_t i = 0; i < map->count; ++i) {
    if (range_holds(with_margins(map->regions[i].range), address)) {
      *region = map->regions[i];
      return true;
    }
  }
  return false;
}

void memory_free(memory_map *map) {
  for (size_t i = 0; i < map->count; ++i) {
    sim_range mapped = with_margins(map->regions[i].range);
    munmap((void *)(uintptr_t)mapped.address, mapped.size);
  }
  free(map->regions);
  *map = (memory_map){0};
}
