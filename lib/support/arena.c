#include "support/support.h"

#include <stdlib.h>
#include <string.h>

enum { BLOCK_BYTES = 16384 };

struct arena_block {
  struct arena_block *older;
  size_t size;
  max_align_t bytes[];
};

static void add_block(arena *pool, size_t size) {
  struct arena_block *block = malloc(sizeof *block + size);
  if (!block)
    abort();
  block->older = pool->newest;
  block->size = size;
  *pool = (arena){block, 0};
}

void *arena_alloc(arena *pool, size_t size) {
  size += -size % _Alignof(max_align_t);
  if (!pool->newest || size > pool->newest->size - pool->used)
    add_block(pool, size > BLOCK_BYTES ? size : BLOCK_BYTES);
  char *start = (char *)pool->newest->bytes + pool->used;
  pool->used += size;
  return memset(start, 0, size);
}

void arena_free(arena *pool) {
  while (pool->newest) {
    struct arena_block *block = pool->newest;
    pool->newest = block->older;
    free(block);
  }
}

void *arena_grow(arena *pool, void *items, size_t count, size_t *capacity, size_t item_size) {
  if (count < *capacity)
    return items;
  *capacity = 2 * count + 4;
  void *larger = arena_alloc(pool, *capacity * item_size);
  return count ? memcpy(larger, items, count * item_size) : larger;
}
