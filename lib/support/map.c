#include "support/support.h"

struct map_entry {
  const void *key;
  uintptr_t value;
};

// The key's entry, or the empty one where it belongs.
static struct map_entry *find(const map *table, const void *key) {
  size_t index = (size_t)((uintptr_t)key * UINT64_C(0x9e3779b97f4a7c15) >> 32);
  for (;; ++index) {
    struct map_entry *entry = &table->entries[index & (table->capacity - 1)];
    if (!entry->key || entry->key == key)
      return entry;
  }
}

static void grow(map *table) {
  map old = *table;
  table->capacity = old.capacity ? 2 * old.capacity : 16;
  table->entries = NEW_ARRAY(table->pool, struct map_entry, table->capacity);
  for (size_t i = 0; i < old.capacity; ++i)
    if (old.entries[i].key)
      *find(table, old.entries[i].key) = old.entries[i];
}

uintptr_t map_get(const map *table, const void *key) {
  return table->capacity ? find(table, key)->value : 0;
}

void map_put(map *table, const void *key, uintptr_t value) {
  if (2 * table->count >= table->capacity)
    grow(table);
  struct map_entry *entry = find(table, key);
  table->count += !entry->key;
  *entry = (struct map_entry){key, value};
}

bool map_add(map *table, const void *key) {
  if (map_get(table, key))
    return false;
  map_put(table, key, 1);
  return true;
}
