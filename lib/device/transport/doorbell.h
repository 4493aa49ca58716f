// Wakes the host's listener.
#ifndef HCPRINTF_DEVICE_DOORBELL_H
#define HCPRINTF_DEVICE_DOORBELL_H

#include "device/transport/order.h"

enum { MESSAGE_INTERRUPT = 1 };

// For one lane.
static inline void ring_doorbell(uint64_t signal_address) {
  // One load. The signal goes on past its event id.
  word_pair both = *(const CONSTANT word_pair *)(signal_address + offsetof(hc_signal, mailbox));
  uint64_t mailbox = both.x;
  uint32_t event_id = (uint32_t)both.y;

  uint32_t zero = in_vector32(0); // Both the offset and the high half of each operand.
  // Release: a listener that sees the new value must find the packet.
  release_to_host();
  GLOBAL hc_signal *signal = at_shared(signal_address, zero);
  __atomic_fetch_add(&signal->value, from_halves(in_vector32(1), zero), __ATOMIC_RELAXED);
  if (!mailbox)
    return;
  // Release: a listener that the interrupt wakes must see the new value.
  release_to_host();
  zero = in_vector32(zero);
  __atomic_store_n((GLOBAL uint64_t *)at_shared(mailbox, zero),
                   from_halves(in_vector32(event_id), zero), __ATOMIC_RELAXED);
  __builtin_amdgcn_s_sendmsg(MESSAGE_INTERRUPT, uniform32(event_id) & hc_setting_event_id_mask());
}

#endif
