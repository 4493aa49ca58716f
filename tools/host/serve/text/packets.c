// The host's side of the phase protocol. It only loads and stores, so the link needs no atomics.
//
// A kernel can write any of this memory at any time. So each word is read once, into a copy, and
// none is taken for an address or a size.
#include "host/serve/text/text.h"

#include <inttypes.h>
#include <string.h>

size_t packets_size(uint32_t count) {
  return count * (sizeof(hc_payload) + sizeof(hc_phase_header) + 2 * sizeof(uint32_t));
}

packet_array packets_init(void *memory, uint32_t count) {
  packet_array packets = {.payloads = memset(memory, 0, packets_size(count)), .count = count};
  packets.headers = (hc_phase_header *)(packets.payloads + count);
  packets.device_phases = (uint32_t *)(packets.headers + count);
  packets.host_phases = packets.device_phases + count;
  return packets;
}

static void answer(const packet_array *packets, uint32_t index, message_reader *reader) {
  volatile hc_phase_header *shared = &packets->headers[index];
  hc_phase_header header = *shared;
  shared->service = 0; // A stray write to the phase must not pass for the same request again.
  if (header.service != HC_SERVICE_PRINTF)
    reader_complain(reader, "it asks for service %" PRIu32 ", and not for printf", header.service);
  for (uint64_t lanes = header.active_mask; lanes; lanes &= lanes - 1) {
    volatile hc_slot *slot = &packets->payloads[index].slots[__builtin_ctzll(lanes)];
    slot->descriptor = header.service == HC_SERVICE_PRINTF
                           ? reader_receive(reader, (uintptr_t)packets->payloads, *slot)
                           : UINT64_MAX;
  }
}

// A wave would wait for ever for the answer to a phase that is not 0 or 1.
static uint32_t mend_phase(uint32_t *device_phase, uint32_t found, message_reader *reader) {
  reader_complain(reader, "its phase is %#" PRIx32 ", and not 0 or 1", found);
  __atomic_store_n(device_phase, found & 1, __ATOMIC_RELAXED);
  return found & 1;
}

bool packets_serve(const packet_array *packets, message_reader *reader,
                   void (*report)(const char *problem)) {
  bool found = false;
  for (uint32_t i = 0; i < packets->count; ++i) {
    // Acquire: the wave has filled the header and the slots.
    uint32_t phase = __atomic_load_n(&packets->device_phases[i], __ATOMIC_ACQUIRE);
    if (phase <= 1 && phase == __atomic_load_n(&packets->host_phases[i], __ATOMIC_RELAXED))
      continue;
    found = true;
    *reader->problem = '\0';
    if (phase > 1)
      phase = mend_phase(&packets->device_phases[i], phase, reader);
    answer(packets, i, reader);
    if (*reader->problem)
      report(reader->problem);
    // Release: the text is out, and the replies are written.
    __atomic_store_n(&packets->host_phases[i], phase, __ATOMIC_RELEASE);
  }
  return found;
}
