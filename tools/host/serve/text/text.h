// From the packets that a kernel sends to the text that it means. Nothing here knows HSA or
// threads, or trusts a byte that the kernel could have written.
//
//   packets.c --slots--> messages.c --words--> format.c --a printout--> lines.c --text--> a writer
//
// The simulator's listener has stricter versions of the first two, and shares the last two.
#ifndef HCPRINTF_HOST_TEXT_H
#define HCPRINTF_HOST_TEXT_H

#include <hcprintf/abi.h>
#include <hcprintf/table.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/queue.h>

typedef struct text_limits {
  size_t message_bytes; // Of one message's words, and of its text. At most INT_MAX.
  size_t open_bytes;    // Of all messages that have begun and not ended.
  size_t held_bytes;    // Of all lines that wait for their newline.
} text_limits;

#define TEXT_LIMITS ((text_limits){64 << 20, 1 << 30, 256 << 20})

// Takes text for a stream, HC_STREAM_STDOUT or HC_STREAM_STDERR. False if it was not written.
typedef bool text_writer(unsigned stream, const char *text, size_t length);

// ---- bytes.c ----

// Starts zeroed.
typedef struct byte_list {
  char *items;
  size_t count, capacity;
} byte_list;

// Without memory, these return false and leave the list as it was.
bool bytes_reserve(byte_list *list, size_t more);
bool bytes_add(byte_list *list, const void *bytes, size_t count);
void bytes_free(byte_list *list);

// ---- format.c ----

// What one message prints.
typedef struct printout {
  unsigned stream;
  byte_list text;
  bool is_cut; // libc refused a conversion, as it does a wide character that the locale lacks.
  // Only of a piece of a line. Its text starts with the prefix.
  bool is_piece;
  uint64_t thread[HC_PIECE_WORDS];
  size_t prefix_length;
  uint64_t site, limit; // The limit is 0 for none.
  const char *format;
  bool is_dropped; // lines_add sets it, for a piece of a line that is past the limit.
} printout;

typedef struct formatter {
  const uint64_t *words;
  size_t words_left;
  size_t max_bytes;
  const char *format, *rest; // The print's own, and what is still to print. Neither is NULL.
  const char *prefix_end;
  const char *string; // The argument of the last step, if that was a %s.
  printout out;       // The caller frees its text, after a failure too.
  char problem[128];  // After a failure: what is wrong, on one line.
} formatter;

// These return false for a message that cannot be printed.
bool format_begin(formatter *self, const uint64_t *words, size_t count, size_t max_bytes);
// Prints the literal text or the conversion at `rest`, which must not be empty.
bool format_step(formatter *self);

// The start of `text`, on one line and with no control characters, for a report.
typedef struct quotation {
  char text[64];
} quotation;
quotation format_quote(const char *text, size_t length);
// The end of the conversion at `text`. Like AMD's host, it takes all up to the first known letter.
const char *format_conversion_end(const char *text);

// What printf would return.
static inline int printout_result(const printout *out) {
  return out->is_cut ? -1 : (int)(out->is_dropped ? out->prefix_length : out->text.count);
}

// ---- limits.c ----

// How many lines each site has started. Starts zeroed.
typedef struct line_counts {
  void *tree;
  size_t size;
} line_counts;

// Returns how many lines the site had started before this one.
uint64_t counts_add(line_counts *self, uint64_t source, uint64_t site);
void counts_clear(line_counts *self);

// ---- lines.c ----

typedef struct line_owner {
  uint64_t source, stream, thread[HC_PIECE_WORDS];
} line_owner;

// Keeps each thread's pieces until their line ends. Past `max_bytes` it writes out the oldest.
typedef struct line_joiner {
  text_writer *write;
  size_t max_bytes, held_bytes;
  void *tree;                    // Of the held lines, by their owner.
  TAILQ_HEAD(, held_line) lines; // The oldest first.
  bool is_open;                  // The last line was written before its end.
  line_owner open;
  line_counts counts;
} line_joiner;

void lines_init(line_joiner *self, text_writer *write, size_t max_bytes);
// Threads of different `source`s are different. These return false if some text was not written.
bool lines_add(line_joiner *self, uint64_t source, printout *out);
// Writes out all that is held, which leaves only the counts to free.
bool lines_release(line_joiner *self);

// ---- messages.c ----

typedef struct message_reader {
  text_limits limits;
  line_joiner joiner;
  void *tree;                          // Of the open messages, by their id.
  TAILQ_HEAD(, open_message) messages; // The oldest first.
  size_t open_bytes;
  uint64_t last_id;
  char problem[256]; // The first since the caller emptied it.
} message_reader;

void reader_init(message_reader *self, text_writer *write, text_limits limits);
// Takes a copy of a lane's slot, and returns the reply.
uint64_t reader_receive(message_reader *self, uint64_t source, hc_slot slot);
__attribute__((format(printf, 2, 3))) void reader_complain(message_reader *self, const char *format,
                                                           ...);
// Writes out the held lines, and forgets the messages that never ended.
void reader_finish(message_reader *self);

// ---- packets.c ----

// The host's own record of where a buffer's parts are.
typedef struct packet_array {
  hc_payload *payloads;
  hc_phase_header *headers;
  uint32_t *device_phases, *host_phases;
  uint32_t count;
} packet_array;

size_t packets_size(uint32_t count);
// Lays the packets out in `packets_size(count)` bytes, and makes them all free.
packet_array packets_init(void *memory, uint32_t count);
// Answers each packet that waits, once, and reports each bad one. Returns whether there was any.
bool packets_serve(const packet_array *packets, message_reader *reader,
                   void (*report)(const char *problem));

#endif
