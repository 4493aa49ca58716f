// System events. The only one here is a kernel's access to a bad address.
#include "simulator/hsa/library.h"

#include <stdlib.h>

typedef struct event_handler {
  hsa_amd_system_event_callback_t callback;
  void *data;
  struct event_handler *next;
} event_handler;

static event_handler *_Atomic handlers;

static void add_handler(void *entry) {
  ((event_handler *)entry)->next = handlers;
  handlers = entry;
}

hsa_status_t hsa_amd_register_system_event_handler(hsa_amd_system_event_callback_t callback,
                                                   void *data) {
  event_handler *entry = new_record(sizeof *entry);
  *entry = (event_handler){callback, data, NULL};
  announce(add_handler, entry);
  return HSA_STATUS_SUCCESS;
}

void raise_memory_fault(uint64_t address) {
  hsa_amd_event_t event = {.event_type = HSA_AMD_GPU_MEMORY_FAULT_EVENT,
                           .memory_fault = {.agent = {AGENT_GPU}, .virtual_address = address}};
  bool is_fatal = handlers;
  for (const event_handler *each = handlers; each; each = each->next)
    is_fatal &= each->callback(&event, each->data) != HSA_STATUS_SUCCESS;
  if (is_fatal) {
    dispatch_print_statistics();
    abort();
  }
}
