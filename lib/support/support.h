// Memory, text and a hash table.
#ifndef HCPRINTF_SUPPORT_SUPPORT_H
#define HCPRINTF_SUPPORT_SUPPORT_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// arena.c: memory that is freed all at once. Running out of it is fatal, as it is inside LLVM.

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

// map.c: a hash table from pointers to numbers. It cannot be walked, so addresses never decide an
// order.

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

// text.c: strings: a view of someone else's bytes, and a buffer that grows in an arena.

// It need not end in a NUL.
typedef struct span {
  const char *bytes;
  size_t length;
} span;

span span_of(const char *string);
bool span_is(span s, const char *string);
bool span_starts_with(span s, const char *prefix);
// Goes on from `hash`, over more bytes.
uint64_t span_hash(uint64_t hash, span s);
// A copy that ends in a NUL.
const char *span_copy(arena *pool, span s);

typedef struct text {
  arena *pool;
  char *bytes; // Ends in a NUL.
  size_t length, capacity;
} text;

text text_new(arena *pool);
span text_span(const text *t);
void text_add(text *t, span s);
void text_repeat(text *t, char c, size_t count);
void text_vprintf(text *t, const char *format, va_list arguments);
__attribute__((format(printf, 2, 3))) void text_printf(text *t, const char *format, ...);
// Adds `s` to a printf format, so that it prints as it is.
void text_add_literal(text *t, span s);
// Adds `s` to a message: control characters are escaped, and a long one is cut.
void text_add_quoted(text *t, span s);

#endif
