#include "simulator/listener/memory.h"

#include <stdlib.h>
#include <sys/mman.h>

enum { GAP_BYTES = 1 << 16 };

void *memory_allocate(memory_map *map, size_t size, memory_kind kind) {
  sim_region *regions = realloc(map->regions, (map->count + 1) * sizeof *regions);
  if (!regions)
    return NULL;
  map->regions = regions;
  void *data =
      mmap(NULL, size + GAP_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (data == MAP_FAILED)
    return NULL;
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
    if (address - map->regions[i].range.address < map->regions[i].range.size + GAP_BYTES) {
      *region = map->regions[i];
      return true;
    }
  }
  return false;
}

void memory_free(memory_map *map) {
  for (size_t i = 0; i < map->count; ++i)
    munmap((void *)(uintptr_t)map->regions[i].range.address,
           map->regions[i].range.size + GAP_BYTES);
  free(map->regions);
  *map = (memory_map){0};
}
