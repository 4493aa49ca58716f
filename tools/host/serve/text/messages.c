// Joins the slots that a lane sends into messages, and prints each one that ends.
#include "host/serve/text/text.h"

#include <inttypes.h>
#include <search.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What a message takes beyond its words: its record, its node of the tree, and malloc's own words.
enum { MESSAGE_OVERHEAD = 128 };
enum { COUNT_MASK = 7, ID_UNIT = 1 << HC_DESCRIPTOR_ID_SHIFT };

// Given to a message that was refused, so that its further slots are not reported too. The others
// count up from 1, and never come again.
#define REFUSED_ID (UINT64_MAX / ID_UNIT - 1)
#define FAILED UINT64_MAX

typedef struct open_message {
  uint64_t id; // First, so that the tree can compare either.
  byte_list words;
  TAILQ_ENTRY(open_message) link;
} open_message;

static int compare_ids(const void *left, const void *right) {
  uint64_t a = *(const uint64_t *)left, b = *(const uint64_t *)right;
  return (a > b) - (a < b);
}

void reader_init(message_reader *self, text_writer *write, text_limits limits) {
  *self = (message_reader){.limits = limits};
  lines_init(&self->joiner, write, limits.held_bytes);
  TAILQ_INIT(&self->messages);
}

void reader_complain(message_reader *self, const char *format, ...) {
  if (*self->problem)
    return;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(self->problem, sizeof self->problem, format, arguments);
  va_end(arguments);
}

static void forget(message_reader *self, open_message *message) {
  self->open_bytes -= MESSAGE_OVERHEAD + message->words.count;
  tdelete(message, &self->tree, compare_ids);
  TAILQ_REMOVE(&self->messages, message, link);
  bytes_free(&message->words);
  free(message);
}

// A wave that was killed never ends its messages, so the oldest make way.
static void keep_within_limit(message_reader *self) {
  while (self->open_bytes > self->limits.open_bytes) {
    reader_complain(self, "the messages that have not ended pass the limit of %zu bytes",
                    self->limits.open_bytes);
    forget(self, TAILQ_FIRST(&self->messages));
  }
}

static open_message *begin(message_reader *self) {
  open_message *message = malloc(sizeof *message);
  if (message)
    *message = (open_message){.id = ++self->last_id};
  if (!message || !tsearch(message, &self->tree, compare_ids)) {
    reader_complain(self, "a message does not fit in memory");
    free(message);
    return NULL;
  }
  TAILQ_INSERT_TAIL(&self->messages, message, link);
  self->open_bytes += MESSAGE_OVERHEAD;
  return message;
}

// The message that the slot belongs to, or NULL.
static open_message *find(message_reader *self, uint64_t descriptor) {
  uint64_t id = descriptor / ID_UNIT;
  if (descriptor & HC_DESCRIPTOR_RESERVED) {
    reader_complain(self, "the descriptor %#" PRIx64 " has a reserved bit set", descriptor);
    return NULL;
  }
  if (descriptor & HC_DESCRIPTOR_BEGIN)
    return begin(self);
  open_message **node = tfind(&id, &self->tree, compare_ids);
  if (!node && id != REFUSED_ID)
    reader_complain(self, "the descriptor %#" PRIx64 " names no open message", descriptor);
  return node ? *node : NULL;
}

static bool append(message_reader *self, open_message *message, const hc_slot *slot) {
  size_t size = (slot->descriptor >> HC_DESCRIPTOR_COUNT_SHIFT & COUNT_MASK) * HC_WORD_BYTES;
  if (size > self->limits.message_bytes - message->words.count) {
    reader_complain(self, "a message is longer than the limit of %zu bytes",
                    self->limits.message_bytes);
    return false;
  }
  if (!bytes_add(&message->words, slot->data, size)) {
    reader_complain(self, "a message does not fit in memory");
    return false;
  }
  self->open_bytes += size;
  return true;
}

// Returns printf's result. Words that are left over are no fault, as spare arguments are none in C.
static int print(message_reader *self, uint64_t source, const byte_list *words) {
  formatter f;
  bool is_good = format_begin(&f, (const uint64_t *)words->items, words->count / HC_WORD_BYTES,
                              self->limits.message_bytes);
  while (is_good && *f.rest)
    is_good = format_step(&f);
  if (!is_good)
    reader_complain(self, "in the message \"%s\", %s",
                    format_quote(f.format, strlen(f.format)).text, f.problem);
  int result = is_good && lines_add(&self->joiner, source, &f.out) ? printout_result(&f.out) : -1;
  bytes_free(&f.out.text);
  return result;
}

uint64_t reader_receive(message_reader *self, uint64_t source, hc_slot slot) {
  bool ends = slot.descriptor & HC_DESCRIPTOR_END;
  open_message *message = find(self, slot.descriptor);
  bool is_taken = message && append(self, message, &slot);
  uint64_t reply = (is_taken ? message->id : REFUSED_ID) * ID_UNIT;
  if (ends)
    reply = is_taken ? (uint64_t)(int64_t)print(self, source, &message->words) : FAILED;
  if (message && (ends || !is_taken))
    forget(self, message);
  keep_within_limit(self);
  return reply;
}

void reader_finish(message_reader *self) {
  lines_release(&self->joiner);
  counts_clear(&self->joiner.counts);
  while (self->open_bytes)
    forget(self, TAILQ_FIRST(&self->messages));
}
