// Wakes the host's listener.
#ifndef HCPRINTF_DEVICE_DOORBELL_H
#define HCPRINTF_DEVICE_DOORBELL_H

#include "settings.h"

enum { MESSAGE_INTERRUPT = 1 };

// For one lane.
static inline void ring_doorbell(uint64_t signal_address) {
  // Release: a listener that sees the new value must find the packet.
  __atomic_fetch_add(&((GLOBAL hc_signal *)signal_address)->value, 1, __ATOMIC_RELEASE);

  const CONSTANT hc_signal *signal = (const CONSTANT hc_signal *)signal_address;
  if (!signal->mailbox)
    return;
  // Release: a listener that the interrupt wakes must see the new value.
  __atomic_store_n((GLOBAL uint64_t *)signal->mailbox, signal->event_id, __ATOMIC_RELEASE);
  __builtin_amdgcn_s_sendmsg(MESSAGE_INTERRUPT,
                             uniform32(signal->event_id) & hc_setting_event_id_mask());
}

#endif
