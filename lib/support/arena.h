// Memory that is freed all at once. Running out of it is fatal, as it is inside LLVM.
#ifndef HCPRINTF_SUPPORT_ARENA_H
#define HCPRINTF_SUPPORT_ARENA_H

#include <stddef.h>

typedef struct arena {
  struct arena_block *newest;
  size_t used; // Of the newest block.
} arena;

// Zeroed, and aligned for any type.
void *arena_alloc(arena *pool, size_t size);
void arena_free(arena *pool);

// Returns `items`, or a larger copy if it has no room for one more.
void *arena_grow(arena *pool, void *items, size_t count, size_t *capacity, size_t item_size);

#define NEW_ARRAY(pool, type, count) ((type *)arena_alloc(pool, (count) * sizeof(type)))

// A growing array. All zero is an empty one.
#define LIST(type)                                                                                 \
  struct {                                                                                         \
    __typeof__(type) *items;                                                                       \
    size_t count, capacity;                                                                        \
  }

#define PUSH(pool, list, item)                                                                     \
  do {                                                                                             \
    (list).items =                                                                                 \
        (__typeof__((list).items))arena_grow(pool, (void *)(list).items, (list).count,             \
                                             &(list).capacity, sizeof(__typeof__(*(list).items))); \
    (list).items[(list).count] = (item);                                                           \
    ++(list).count;                                                                                \
  } while (0)

#endif
