// The host of host=own, against a kernel that may write anything into its buffer. An input is a list
// of deeds: a byte for the kind, a byte for the size, and that many bytes.
//
// Whatever they are, each packet is answered, a report is one line, the limits hold, and a good
// print afterwards comes out right.
#include "host/serve/text/text.h"

#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition) ((condition) ? (void)0 : abort())

enum { PACKETS = 2, MOST_BYTES = 255 };
enum { SCRIBBLE, RAW_SLOT, MESSAGE, PIECE, KINDS };

static const text_limits small_limits = {
    .message_bytes = 256, .open_bytes = 1024, .held_bytes = 512};

static byte_list last_text;
static unsigned reports;

static bool keep_text(unsigned stream, const char *text, size_t length) {
  REQUIRE(stream <= HC_STREAM_STDERR && length);
  last_text.count = 0;
  return bytes_add(&last_text, text, length);
}

static void count_report(const char *problem) {
  REQUIRE(*problem && !strpbrk(problem, "\r\n\033"));
  ++reports;
}

typedef struct host {
  packet_array packets;
  message_reader reader;
} host;

static void serve(host *self) {
  packets_serve(&self->packets, &self->reader, count_report);
  REQUIRE(!packets_serve(&self->packets, &self->reader, count_report));
  REQUIRE(self->reader.open_bytes <= small_limits.open_bytes);
  REQUIRE(self->reader.joiner.held_bytes <= small_limits.held_bytes);
}

// As a wave does it, with its last lane. Returns the reply.
static uint64_t send_slot(host *self, hc_slot slot) {
  enum { LANE = HC_PAYLOAD_SLOTS - 1 };
  self->packets.payloads->slots[LANE] = slot;
  *self->packets.headers = (hc_phase_header){1ULL << LANE, HC_SERVICE_PRINTF};
  *self->packets.device_phases ^= 1;
  serve(self);
  REQUIRE(*self->packets.host_phases == *self->packets.device_phases);
  return self->packets.payloads->slots[LANE].descriptor;
}

static int send_message(host *self, const uint64_t *words, size_t count) {
  hc_slot slot = {.descriptor = HC_DESCRIPTOR_BEGIN};
  for (size_t sent;; words += sent, count -= sent) {
    sent = count < HC_SLOT_DATA_WORDS ? count : HC_SLOT_DATA_WORDS;
    memcpy(slot.data, words, sent * sizeof *words);
    slot.descriptor |= sent << HC_DESCRIPTOR_COUNT_SHIFT | (sent == count ? HC_DESCRIPTOR_END : 0);
    slot.descriptor = send_slot(self, slot);
    if (sent == count)
      return (int)slot.descriptor;
  }
}

// `bytes` are the format and the arguments.
static int send_print(host *self, unsigned stream, const char *start, const void *bytes,
                      size_t size) {
  uint64_t words[MOST_BYTES / HC_WORD_BYTES + 8] = {stream};
  memcpy(stpcpy((char *)&words[1], start), bytes, size);
  return send_message(self, words, 1 + (strlen(start) + size + HC_WORD_BYTES - 1) / HC_WORD_BYTES);
}

// The rest of `kind` chooses the stream, or how far from the buffer's end a scribble starts.
static void perform(host *self, unsigned kind, const uint8_t *bytes, size_t size) {
  size_t detail = kind / KINDS, back = size + detail * 4;
  hc_slot slot = {0};
  switch (kind % KINDS) {
  case SCRIBBLE:
    memcpy((char *)self->packets.payloads + packets_size(PACKETS) - back, bytes, size);
    serve(self);
    break;
  case RAW_SLOT:
    memcpy(&slot, bytes, size < sizeof slot ? size : sizeof slot);
    send_slot(self, slot);
    break;
  default: send_print(self, detail % 2, kind % KINDS == PIECE ? HC_PIECE_START : "", bytes, size);
  }
}

static void open_host(host *self) {
  void *memory = malloc(packets_size(PACKETS));
  REQUIRE(memory);
  self->packets = packets_init(memory, PACKETS);
  reader_init(&self->reader, keep_text, small_limits);
}

static void close_host(host *self) {
  reader_finish(&self->reader);
  REQUIRE(!self->reader.tree && !self->reader.joiner.tree);
  free(self->packets.payloads);
  bytes_free(&last_text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  host self;
  open_host(&self);
  for (const uint8_t *end = data + size; end - data >= 2 && end - data - 2 >= data[1];
       data += 2 + data[1])
    perform(&self, data[0], data + 2, data[1]);
  static const char good[] = "%s %d\n\0\0fine\0\0\0\0\7";
  REQUIRE(send_print(&self, HC_STREAM_STDOUT, "", good, sizeof good) == 7);
  REQUIRE(last_text.count == 7 && memcmp(last_text.items, "fine 7\n", 7) == 0);
  close_host(&self);
  return 0;
}
