// Hands text to the program's callback, on a thread of its own. The callback may need a lock that
// the program holds while it waits for the kernel, as Python's extensions hold the interpreter's.
// So a wave waits for it only a while, and then its text does.
#include "host/serve/serve.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { PATIENCE_SECONDS = 1 };

typedef struct waiting_text {
  STAILQ_ENTRY(waiting_text) link;
  unsigned stream;
  size_t length;
  char bytes[];
} waiting_text;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static hcprintf_text_callback *callback;
static void *callback_context;

static struct courier {
  bool is_started;
  bool is_stuck;         // A wave has given up on the call that is under way.
  waiting_text *current; // Of that call.
  bool is_current_written;
  STAILQ_HEAD(, waiting_text) queue;
  size_t queued_bytes;
} courier;
static _Thread_local bool is_courier;

static bool is_busy(void) { return courier.current || !STAILQ_EMPTY(&courier.queue); }

static waiting_text *take_first(void) {
  waiting_text *first = STAILQ_FIRST(&courier.queue);
  STAILQ_REMOVE_HEAD(&courier.queue, link);
  courier.queued_bytes -= sizeof *first + first->length;
  return first;
}

// The lock is held before and after.
static void deliver(const waiting_text *item) {
  hcprintf_text_callback *function = callback;
  void *context = callback_context;
  pthread_mutex_unlock(&lock);
  if (function)
    function(item->bytes, item->length,
             item->stream == HC_STREAM_STDERR ? STDERR_FILENO : STDOUT_FILENO, context);
  else
    output_write(item->stream, item->bytes, item->length);
  pthread_mutex_lock(&lock);
}

static void *run_courier(void *unused) {
  is_courier = true;
  pthread_mutex_lock(&lock);
  for (;;) {
    while (!is_busy())
      pthread_cond_wait(&changed, &lock);
    courier.current = take_first();
    deliver(courier.current);
    free(courier.current);
    courier.current = NULL;
    courier.is_stuck = courier.is_current_written = false;
    pthread_cond_broadcast(&changed);
  }
  return unused;
}

// A child has only the thread that forked, and the text is its parent's.
static void start_child(void) {
  lock = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
  changed = (pthread_cond_t)PTHREAD_COND_INITIALIZER;
  courier = (struct courier){0};
}

__attribute__((constructor)) static void prepare_for_forks(void) {
  pthread_atfork(NULL, NULL, start_child);
}

// The thread inherits the listener's mask of signals.
static bool start_courier(void) {
  pthread_t thread;
  if (courier.is_started || pthread_create(&thread, NULL, run_courier, NULL) != 0)
    return courier.is_started;
  STAILQ_INIT(&courier.queue);
  return courier.is_started = true;
}

static bool enqueue(unsigned stream, const char *text, size_t length) {
  size_t size = sizeof(waiting_text) + length;
  waiting_text *item =
      courier.queued_bytes < TEXT_LIMITS.held_bytes && start_courier() ? malloc(size) : NULL;
  if (!item)
    return false;
  item->stream = stream;
  item->length = length;
  memcpy(item->bytes, text, length);
  STAILQ_INSERT_TAIL(&courier.queue, item, link);
  courier.queued_bytes += size;
  pthread_cond_broadcast(&changed);
  return true;
}

static void await_delivery(void) {
  struct timespec deadline;
  clock_gettime(CLOCK_MONOTONIC, &deadline);
  deadline.tv_sec += PATIENCE_SECONDS;
  while (is_busy() && !courier.is_stuck)
    if (pthread_cond_clockwait(&changed, &lock, CLOCK_MONOTONIC, &deadline) != 0)
      courier.is_stuck = is_busy();
}

bool callback_write(unsigned stream, const char *text, size_t length) {
  pthread_mutex_lock(&lock);
  bool is_taken = callback && enqueue(stream, text, length);
  if (is_taken)
    await_delivery();
  pthread_mutex_unlock(&lock);
  note_activity();
  return is_taken || output_write(stream, text, length);
}

// The call that is under way may never get its turn, so its text is written too.
void callback_give_up(void) {
  pthread_mutex_lock(&lock);
  if (courier.current && !courier.is_current_written)
    output_write(courier.current->stream, courier.current->bytes, courier.current->length);
  courier.is_current_written = courier.current;
  while (!STAILQ_EMPTY(&courier.queue)) {
    waiting_text *item = take_first();
    output_write(item->stream, item->bytes, item->length);
    free(item);
  }
  pthread_cond_broadcast(&changed);
  pthread_mutex_unlock(&lock);
}

int hcprintf_on_text(hcprintf_text_callback *new_callback, void *context) {
  if (is_bypassed()) {
    report("error", "hcprintf_on_text: " BYPASSED);
    return -1;
  }
  if (!is_courier)
    listener_release_lines();
  pthread_mutex_lock(&lock);
  while (!is_courier && is_busy())
    pthread_cond_wait(&changed, &lock);
  callback = new_callback;
  callback_context = context;
  pthread_mutex_unlock(&lock);
  return 0;
}
