// Joins the slots that a lane sends into messages.
#include "simulator/listener/state.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_MESSAGE_MIB = 64, MAX_OPEN_MESSAGES = 1 << 20 };
enum { COUNT_MASK = 7, ID_UNIT = 1 << HC_DESCRIPTOR_ID_SHIFT };

// Returns the array with room for `needed` elements, or NULL with the array as it was.
static void *reserve(listener *self, void *array, size_t *capacity, size_t needed, size_t size) {
  if (needed < *capacity)
    return array;
  void *grown = realloc(array, (2 * needed + 1) * size);
  if (grown)
    *capacity = 2 * needed + 1;
  else
    listener_fail(self, "out of memory");
  return grown;
}

static bool add_unused(listener *self) {
  message_table *table = &self->messages;
  if (table->count == MAX_OPEN_MESSAGES)
    return listener_fail(self, "more than %d messages are unended", MAX_OPEN_MESSAGES);
  message *items = reserve(self, table->items, &table->capacity, table->count + 1, sizeof *items);
  if (!items)
    return false;
  table->items = items;
  items[table->count++] = (message){0};
  table->first_unused = table->count;
  return true;
}

static message *begin(listener *self, uint64_t wave, unsigned lane) {
  message_table *table = &self->messages;
  if (!table->first_unused && !add_unused(self))
    return NULL;
  message *begun = &table->items[table->first_unused - 1];
  table->first_unused = begun->next_unused;
  ++table->open_count;
  *begun = (message){.wave = wave, .lane = lane, .open = true};
  return begun;
}

static bool bad_descriptor(listener *self, uint64_t descriptor, uint64_t wave, unsigned lane,
                           const char *reason) {
  return listener_fail(self, "bad descriptor %#" PRIx64 " from wave %" PRIu64 ", lane %u: %s",
                       descriptor, wave, lane, reason);
}

static message *resume(listener *self, uint64_t descriptor, uint64_t wave, unsigned lane) {
  uint64_t index = descriptor / ID_UNIT - 1;
  message *found = index < self->messages.count ? &self->messages.items[index] : NULL;
  if (!found || !found->open)
    bad_descriptor(self, descriptor, wave, lane, "no open message has its id");
  else if (found->wave != wave || found->lane != lane)
    bad_descriptor(self, descriptor, wave, lane, "its id is that of another lane's message");
  else
    return found;
  return NULL;
}

static bool append(listener *self, message *open, const uint64_t *words, size_t count) {
  size_t total = open->count + count;
  if (total > (MAX_MESSAGE_MIB << 20) / HC_WORD_BYTES)
    return listener_fail(self, "a message of wave %" PRIu64 " is longer than the limit of %d MiB",
                         open->wave, MAX_MESSAGE_MIB);
  uint64_t *all = reserve(self, open->words, &open->capacity, total, sizeof *all);
  if (!all)
    return false;
  memcpy(all + open->count, words, count * sizeof *all);
  open->words = all;
  open->count = total;
  ++open->trips;
  return true;
}

static uint64_t id_of(const listener *self, const message *open) {
  return (uint64_t)(open - self->messages.items) + 1;
}

static bool end(listener *self, message *ended, uint64_t *reply) {
  int result;
  if (!format_print(self, ended, &result))
    return false;
  *reply = (uint64_t)(int64_t)result;
  ++self->stats.messages;
  self->stats.words += ended->count;
  self->stats.extra_trips +=
      ended->trips - (ended->count + HC_SLOT_DATA_WORDS - 1) / HC_SLOT_DATA_WORDS;
  free(ended->words);
  *ended = (message){.next_unused = self->messages.first_unused};
  self->messages.first_unused = id_of(self, ended);
  --self->messages.open_count;
  return true;
}

bool messages_receive(listener *self, hc_slot *slot, uint64_t wave, unsigned lane) {
  uint64_t descriptor = slot->descriptor;
  if (descriptor & HC_DESCRIPTOR_RESERVED)
    return bad_descriptor(self, descriptor, wave, lane, "a reserved bit is set");
  message *open = descriptor & HC_DESCRIPTOR_BEGIN ? begin(self, wave, lane)
                                                   : resume(self, descriptor, wave, lane);
  if (!open ||
      !append(self, open, slot->data, descriptor >> HC_DESCRIPTOR_COUNT_SHIFT & COUNT_MASK))
    return false;
  memset(slot->data, MEMORY_POISON, sizeof slot->data); // AMD's host may write over them.
  if (descriptor & HC_DESCRIPTOR_END)
    return end(self, open, &slot->descriptor);
  slot->descriptor =
      id_of(self, open) * ID_UNIT | (descriptor % ID_UNIT & ~(uint64_t)HC_DESCRIPTOR_BEGIN);
  return true;
}

bool messages_require_ended(listener *self, uint64_t wave) {
  const message_table *table = &self->messages;
  for (size_t i = 0; table->open_count && i < table->count; ++i)
    if (table->items[i].open && table->items[i].wave == wave)
      return listener_fail(self,
                           "unended message: wave %" PRIu64 " ended while lane %u had one open",
                           wave, table->items[i].lane);
  return true;
}

void messages_free(message_table *table) {
  for (size_t i = 0; i < table->count; ++i)
    free(table->items[i].words);
  free(table->items);
}
