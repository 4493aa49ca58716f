// A hash table from pointers to numbers. It cannot be walked, so addresses never decide an order.
#ifndef HCPRINTF_SUPPORT_MAP_H
#define HCPRINTF_SUPPORT_MAP_H

#include "support/arena.h"

#include <stdbool.h>
#include <stdint.h>

// With all else zero, `pool` alone makes an empty one.
typedef struct map {
  arena *pool;
  struct map_entry *entries;
  size_t count, capacity;
} map;

// 0 for a key that was never put.
uintptr_t map_get(const map *table, const void *key);
void map_put(map *table, const void *key, uintptr_t value);
// For a map used as a set. Returns whether the key is new.
bool map_add(map *table, const void *key);
// For a key that is no pointer.
static inline const void *hash_as_key(uint64_t hash) {
  return (const void *)(uintptr_t)(hash << 1 | 1);
}

#endif
