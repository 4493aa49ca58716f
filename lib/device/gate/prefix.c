// The numbers of a prefix, and the start of a message whose prefix is chosen at launch.
#include "device/gate/thread.h"
#include "device/message/message.h"

uint64_t hc_dispatch_id(void) __asm__("llvm.amdgcn.dispatch.id");

// No two launches that are running share their arguments. A later one may have the same address,
// but has another place in its queue.
static inline uint64_t launch_name(void) {
  uint64_t id = hc_setting_own_host() ? hc_dispatch_id() : 0;
  return (uint64_t)implicit_argument(0) ^ __builtin_bitreverse64(id);
}

static inline uint64_t piece_word(uint32_t index, uint32_t ids) {
  if (index == 0)
    return launch_name();
  if (index == 1)
    return from_halves(group_id(0), group_id(1));
  return from_halves(group_id(2), hc_setting_at_launch() ? ids : packed_ids());
}

static inline uint64_t number_at(uint32_t parts, uint32_t index, uint32_t ids, uint64_t clock) {
  if (parts & HC_PREFIX_PIECE) {
    if (index < HC_PIECE_WORDS)
      return piece_word(index, ids);
    index -= HC_PIECE_WORDS;
  }
  if (!(parts & HC_PREFIX_THREAD) || index >= HC_THREAD_NUMBERS)
    return clock;
  return index < HC_DIMENSIONS ? group_id(index) : thread_id(ids, index - HC_DIMENSIONS);
}

uint64_t hc_prefix_number(uint32_t parts, uint32_t index, uint32_t ids, uint64_t clock) {
  return number_at(parts, index, ids, clock);
}

// How many characters the numbers print.
uint32_t hc_prefix_digits(uint32_t parts, uint32_t ids, uint64_t clock) {
  uint32_t digits = 0;
  parts &= ~HC_PREFIX_PIECE;
#pragma clang loop unroll(disable)
  for (uint32_t i = 0; i < hc_prefix_number_count(parts); ++i) {
    uint64_t number = number_at(parts, i, ids, clock);
    enum { MOST_DIGITS = 20 };
    uint32_t length = 1;
#pragma clang loop unroll(disable)
    for (uint64_t power = 10; length < MOST_DIGITS && number >= power; power *= 10)
      ++length;
    digits += length;
  }
  return digits;
}

// Sends the site's prefix and format, and then the prefix's numbers.
static inline void send_start(message *m, uint32_t site_offset, uint32_t ids, uint64_t clock) {
  const CONSTANT char *table = (const CONSTANT char *)in_scalar64((uint64_t)&hc_own_table);
  const CONSTANT hc_site *site = (const CONSTANT hc_site *)(table + site_offset);
  uint32_t next_byte = site->start;
  uint32_t next_number = 0;
  bool has_more;
  do {
    uint64_t word;
    if (next_byte <= site->end) {
      __builtin_memcpy(&word, table + next_byte, sizeof word);
      next_byte += sizeof word;
    } else {
      word = number_at(site->prefix_parts, next_number++, in_vector32(ids), clock);
    }
    put_word(m, word);
    has_more = next_byte <= site->end || next_number < hc_prefix_number_count(site->prefix_parts);
    if (!has_more || !has_room(m))
      send_due(m, true, false);
  } while (has_more);
}

// In place of printf_begin. It leaves the slot empty. The stream is the lowest bit of the site's offset.
ticket_and_slot hc_begin_at_site(uint32_t site_and_stream, uint32_t ids, uint64_t clock) {
  site_and_stream = uniform32(site_and_stream);
  clock = uniform64(clock);
  uint64_t address = hostcall_buffer();
  message m = {.payload = spare_payload()};
  if (address) {
    m = open_message(address, HC_DESCRIPTOR_BEGIN);
    put_word(&m, site_and_stream & 1);
    send_start(&m, site_and_stream & ~1U, ids, clock);
  }
  return (ticket_and_slot){m.to_host.ticket, m.payload + own_slot_offset()};
}
