// Joins the pieces of each thread's lines. A line has the prefix of its first piece, and counts
// towards the limit of that piece's site.
//
// A line that is written before its end is left open. If its own thread is the next to write, it
// goes on, so the text of a lone thread is always C's. Otherwise a newline ends it first.
#include "host/serve/text/text.h"

#include <inttypes.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// What a line takes beyond its text: its record, its node of the tree, and malloc's own words.
enum { LINE_OVERHEAD = 160 };

typedef struct held_line {
  line_owner owner; // First, so that the tree can compare either.
  byte_list text;
  size_t prefix_length;
  bool is_dropped; // It is past the limit, and keeps no text.
  TAILQ_ENTRY(held_line) link;
} held_line;

static int compare_owners(const void *left, const void *right) {
  return memcmp(left, right, sizeof(line_owner));
}

void lines_init(line_joiner *self, text_writer *write, size_t max_bytes) {
  *self = (line_joiner){.write = write, .max_bytes = max_bytes};
  TAILQ_INIT(&self->lines);
}

static bool end_open_line(line_joiner *self) {
  bool was_open = self->is_open;
  self->is_open = false;
  return !was_open || self->write((unsigned)self->open.stream, "\n", 1);
}

// `text` starts with a prefix, which a line that goes on has already.
static bool write_lines(line_joiner *self, const line_owner *owner, const char *text, size_t length,
                        size_t prefix_length) {
  bool goes_on = self->is_open && compare_owners(&self->open, owner) == 0;
  bool is_ended = goes_on || end_open_line(self);
  size_t skipped = goes_on ? prefix_length : 0;
  self->open = *owner;
  self->is_open = text[length - 1] != '\n';
  return self->write((unsigned)owner->stream, text + skipped, length - skipped) && is_ended;
}

static size_t size_of(const held_line *line) { return LINE_OVERHEAD + line->text.count; }

static bool write_held(line_joiner *self, held_line *line) {
  bool written = !line->text.count || write_lines(self, &line->owner, line->text.items,
                                                  line->text.count, line->prefix_length);
  self->held_bytes -= size_of(line);
  tdelete(line, &self->tree, compare_owners);
  TAILQ_REMOVE(&self->lines, line, link);
  bytes_free(&line->text);
  free(line);
  return written;
}

static bool write_oldest_until(line_joiner *self, size_t held_bytes) {
  bool written = true;
  while (self->held_bytes > held_bytes)
    written &= write_held(self, TAILQ_FIRST(&self->lines));
  return written;
}

// The owner's line, which is new and empty if there was none. NULL without memory.
static held_line *line_of(line_joiner *self, const line_owner *owner) {
  held_line **node = tfind(owner, &self->tree, compare_owners);
  if (node)
    return *node;
  held_line *line = malloc(sizeof *line);
  if (!line)
    return NULL;
  *line = (held_line){.owner = *owner};
  if (!tsearch(line, &self->tree, compare_owners)) {
    free(line);
    return NULL;
  }
  TAILQ_INSERT_TAIL(&self->lines, line, link);
  self->held_bytes += size_of(line);
  return line;
}

static bool is_past_limit(line_joiner *self, uint64_t source, const printout *piece) {
  uint64_t earlier = piece->limit ? counts_add(&self->counts, source, piece->site) : 0;
  if (piece->limit && earlier == piece->limit) {
    char notice[128 + sizeof(quotation)];
    int length = snprintf(notice, sizeof notice,
                          "hcprintf: limit=%" PRIu64
                          " reached; dropping the rest of the lines that start with '%s'\n",
                          piece->limit, format_quote(piece->format, strlen(piece->format)).text);
    end_open_line(self);
    self->write(HC_STREAM_STDERR, notice, (size_t)length);
  }
  return piece->limit && earlier >= piece->limit;
}

static bool keep_part(line_joiner *self, held_line *line, const printout *piece, const char *part,
                      size_t length) {
  size_t prefix_length = line->text.count ? 0 : piece->prefix_length;
  if (!bytes_reserve(&line->text, prefix_length + length))
    return false;
  bytes_add(&line->text, piece->text.items, prefix_length);
  bytes_add(&line->text, part, length);
  line->prefix_length += prefix_length;
  self->held_bytes += prefix_length + length;
  return true;
}

// Adds a part of the piece that has no newline but at its end.
static bool add_part(line_joiner *self, const line_owner *owner, printout *piece, const char *part,
                     size_t length) {
  held_line *line = line_of(self, owner);
  if (!line)
    return false;
  if (!line->text.count && !line->is_dropped)
    line->is_dropped = is_past_limit(self, owner->source, piece);
  piece->is_dropped &= line->is_dropped;
  if (!line->is_dropped && !keep_part(self, line, piece, part, length))
    return false;
  return part[length - 1] == '\n' ? write_held(self, line)
                                  : write_oldest_until(self, self->max_bytes);
}

bool lines_add(line_joiner *self, uint64_t source, printout *out) {
  if (!out->text.count)
    return true;
  if (!out->is_piece) {
    bool is_ended = end_open_line(self);
    return self->write(out->stream, out->text.items, out->text.count) && is_ended;
  }
  line_owner owner = {.source = source, .stream = out->stream};
  memcpy(owner.thread, out->thread, sizeof owner.thread);
  bool written = true;
  out->is_dropped = true;
  const char *end = out->text.items + out->text.count;
  for (const char *part = out->text.items + out->prefix_length, *next; part < end; part = next) {
    const char *newline = memchr(part, '\n', (size_t)(end - part));
    next = newline ? newline + 1 : end;
    written &= add_part(self, &owner, out, part, (size_t)(next - part));
  }
  return written;
}

bool lines_release(line_joiner *self) { return write_oldest_until(self, 0); }
