#include "host/serve/text/text.h"

#include <stdlib.h>
#include <string.h>

bool bytes_reserve(byte_list *list, size_t more) {
  if (more <= list->capacity - list->count)
    return true;
  size_t needed = list->count + more;
  size_t capacity = needed > 2 * list->capacity ? needed : 2 * list->capacity;
  char *items = realloc(list->items, capacity);
  if (items)
    *list = (byte_list){items, list->count, capacity};
  return items;
}

bool bytes_add(byte_list *list, const void *bytes, size_t count) {
  if (!count)
    return true;
  if (!bytes_reserve(list, count))
    return false;
  memcpy(list->items + list->count, bytes, count);
  list->count += count;
  return true;
}

void bytes_free(byte_list *list) {
  free(list->items);
  *list = (byte_list){0};
}
