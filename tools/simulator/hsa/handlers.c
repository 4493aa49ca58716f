// Calls HIP back, on one thread, when a signal meets a condition.
#include "simulator/hsa/library.h"

#include <stdlib.h>
#include <sys/queue.h>

typedef struct watch {
  signal_test test;
  hsa_amd_signal_handler handler;
  void *argument;
  TAILQ_ENTRY(watch) link;
} watch;

// Guarded by the lock of wait_until and announce.
static TAILQ_HEAD(, watch) watches = TAILQ_HEAD_INITIALIZER(watches);

static void add_watch(void *entry) { TAILQ_INSERT_TAIL(&watches, (watch *)entry, link); }

static bool take_due_watch(void *result) {
  for (watch *entry = TAILQ_FIRST(&watches); entry; entry = TAILQ_NEXT(entry, link)) {
    if (signal_passes(&entry->test)) {
      TAILQ_REMOVE(&watches, entry, link);
      *(watch **)result = entry;
      return true;
    }
  }
  return false;
}

static void *serve_watches(void *unused) {
  for (watch *due; wait_until(take_due_watch, &due, NO_DEADLINE);) {
    if (due->handler(due->test.seen, due->argument))
      announce(add_watch, due);
    else
      free(due);
  }
  return NULL;
}

static void start_serving(void) { start_worker(serve_watches, NULL); }

hsa_status_t hsa_amd_signal_async_handler(hsa_signal_t signal, hsa_signal_condition_t cond,
                                          hsa_signal_value_t value, hsa_amd_signal_handler handler,
                                          void *arg) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, start_serving);
  watch *entry = new_record(sizeof *entry);
  entry->test = (signal_test){.signal = signal, .condition = cond, .operand = value};
  entry->handler = handler;
  entry->argument = arg;
  announce(add_watch, entry);
  return HSA_STATUS_SUCCESS;
}
