// Wakes the host's listener.
#ifndef HCPRINTF_DEVICE_DOORBELL_H
#define HCPRINTF_DEVICE_DOORBELL_H

#include "settings.h"

enum { MESSAGE_INTERRUPT = 1 };

// For one lane.
static inline void ring_doorbell(uint64_t signal_address) {
  const CONSTANT hc_signal *signal = (const CONSTANT hc_signal *)signal_address;
  uint64_t mailbox = signal->mailbox;
  uint32_t event_id = signal->event_id;

  // Release: a listener that sees the new value must find the packet.
  release_to_host();
  GLOBAL hc_signal *changing = at(signal_address, 0);
  __atomic_fetch_add(&changing->value, in_vector64(1), __ATOMIC_RELAXED);
  if (!mailbox)
    return;
  // Release: a listener that the interrupt wakes must see the new value.
  release_to_host();
  __atomic_store_n((GLOBAL uint64_t *)at(mailbox, 0), in_vector64(event_id), __ATOMIC_RELAXED);
  __builtin_amdgcn_s_sendmsg(MESSAGE_INTERRUPT, uniform32(event_id) & hc_setting_event_id_mask());
}

#endif
