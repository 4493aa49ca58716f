// Writes out the held lines and the summary when a kernel dies, before HIP or HSA can abort the
// program. A trap comes to the callback of the kernel's queue, and a bad address to the handlers of
// system events. The held lines also come out when a signal ends the program.
#include "host/serve/serve.h"

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>

typedef void queue_callback(hsa_status_t status, hsa_queue_t *source, void *data);

typedef struct queue_owner {
  queue_callback *callback;
  void *data;
  struct queue_owner *next;
} queue_owner;

static void on_queue_error(hsa_status_t status, hsa_queue_t *source, void *context) {
  const queue_owner *owner = context;
  listener_save_text();
  summarise_early();
  owner->callback(status, source, owner->data);
}

// HIP gives all queues of a device the same pair, so there are few, and they are kept.
static queue_owner *record_owner(queue_callback *callback, void *data) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static queue_owner *owners;
  pthread_mutex_lock(&lock);
  queue_owner **link = &owners;
  while (*link && ((*link)->callback != callback || (*link)->data != data))
    link = &(*link)->next;
  queue_owner *owner = *link ? *link : malloc(sizeof *owner);
  if (owner && !*link) {
    *owner = (queue_owner){callback, data, NULL};
    *link = owner;
  }
  pthread_mutex_unlock(&lock);
  return owner;
}

HCPRINTF_API hsa_status_t hsa_queue_create(hsa_agent_t agent, uint32_t size,
                                           hsa_queue_type32_t type, queue_callback *callback,
                                           void *data, uint32_t private_segment_size,
                                           uint32_t group_segment_size, hsa_queue_t **queue) {
  if (!hsa())
    return HSA_STATUS_ERROR_NOT_INITIALIZED;
  queue_owner *owner = callback ? record_owner(callback, data) : NULL;
  return hsa()->queue_create(agent, size, type, owner ? on_queue_error : callback,
                             owner ? owner : data, private_segment_size, group_segment_size, queue);
}

// HSA calls every handler, and aborts unless one of them succeeds. That is not for us to change.
static hsa_status_t on_system_event(const hsa_amd_event_t *event, void *unused) {
  (void)event;
  (void)unused;
  listener_save_text();
  summarise_early();
  return HSA_STATUS_ERROR;
}

void watch_for_faults(void) { hsa()->amd_register_system_event_handler(on_system_event, NULL); }

static bool has_default_action(int number) {
  struct sigaction present;
  return sigaction(number, NULL, &present) == 0 && present.sa_handler == SIG_DFL;
}

// Delivery has put the default action back, unless a later handler of the program's is calling this.
static void on_signal(int number) {
  if (!has_default_action(number))
    return;
  listener_save_text_in_handler();
  raise(number);
}

void watch_for_signals(void) {
  static const int numbers[] = {SIGHUP, SIGINT, SIGQUIT, SIGABRT, SIGTERM};
  struct sigaction ours = {.sa_handler = on_signal, .sa_flags = (int)SA_RESETHAND};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; ++i)
    if (has_default_action(numbers[i]))
      sigaction(numbers[i], &ours, NULL);
}
