// The thread that polls every device's packets. It alone touches messages and lines: other
// threads ask it to, and so can give up on it.
#include "host/serve/serve.h"

#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

// In nanoseconds. Soon after a packet it only yields, since the next is likely to be near. Later it
// sleeps for an eighth of the time since then, so waiting for it adds at most that much to a kernel.
enum { SPIN_TIME = 200000, IDLE_TIME_A_SLEEP = 8, LONGEST_SLEEP = 10000000, SECOND = 1000000000 };
// For a thread that is stuck at a lock of the program's, such as its stream's.
enum { PATIENCE_SECONDS = 2 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t changed = PTHREAD_COND_INITIALIZER;
static struct {
  _Atomic pid_t process;  // In which it runs, or 0. A fork's child has no such thread.
  device_buffer *buffers; // Only grows, at its head, while the thread runs.
  uint64_t requests, answers;
  bool is_dying; // The program may end as soon as it has the answer.
  bool must_restart, must_stop;
} listener;

// Set by a signal's handler, which can take no lock. The listener clears it when the text is out.
static atomic_bool is_signalled;

static uint64_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (uint64_t)time.tv_sec * SECOND + (uint64_t)time.tv_nsec;
}

static void wait_for_change(uint64_t deadline) {
  struct timespec time = {(time_t)(deadline / SECOND), (long)(deadline % SECOND)};
  pthread_cond_clockwait(&changed, &lock, CLOCK_MONOTONIC, &time);
}

static void report_packet(const char *problem) {
  report("warning", "a kernel sent a bad packet, and a print may be lost: %s", problem);
}

static bool serve_all(const device_buffer *buffers, message_reader *reader) {
  bool found = false;
  for (const device_buffer *each = buffers; each; each = each->next)
    found |= packets_serve(&each->packets, reader, report_packet);
  return found;
}

// Serves packets until another thread asks for something. The lock is held before and after.
static void poll_until_asked(message_reader *reader) {
  for (uint64_t last_packet = now(); listener.answers == listener.requests;) {
    const device_buffer *buffers = listener.buffers;
    pthread_mutex_unlock(&lock);
    if (serve_all(buffers, reader))
      last_packet = now();
    else
      sched_yield();
    if (is_signalled) {
      lines_release(&reader->joiner);
      callback_give_up();
      is_signalled = false;
    }
    pthread_mutex_lock(&lock);
    uint64_t time = now(), sleep = (time - last_packet) / IDLE_TIME_A_SLEEP;
    if (time - last_packet > SPIN_TIME && listener.answers == listener.requests)
      wait_for_change(time + (sleep < LONGEST_SLEEP ? sleep : LONGEST_SLEEP));
  }
}

static void answer_requests(message_reader *reader, bool is_last) {
  uint64_t requests = listener.requests;
  const device_buffer *buffers = listener.buffers;
  bool is_dying = listener.is_dying;
  if (listener.must_restart)
    counts_clear(&reader->joiner.counts);
  listener.is_dying = listener.must_restart = false;
  pthread_mutex_unlock(&lock);
  // What the callback needs, such as Python's interpreter, may be gone by now.
  if (is_last) {
    callback_give_up();
    reader->joiner.write = output_write;
  }
  serve_all(buffers, reader);
  if (is_last)
    reader_finish(reader);
  else
    lines_release(&reader->joiner);
  if (is_dying)
    callback_give_up();
  pthread_mutex_lock(&lock);
  listener.answers = requests;
  pthread_cond_broadcast(&changed);
}

// Their memory is left to HSA, which may be past taking it back, and to kernels that still run.
static void forget_buffers(void) {
  while (listener.buffers) {
    device_buffer *first = listener.buffers;
    listener.buffers = first->next;
    free(first);
  }
}

static void *run_listener(void *unused) {
  message_reader reader;
  reader_init(&reader, callback_write, TEXT_LIMITS);
  pthread_setname_np(pthread_self(), "hcprintf");
  pthread_mutex_lock(&lock);
  for (bool is_last = false; !is_last;) {
    poll_until_asked(&reader);
    is_last = listener.must_stop;
    answer_requests(&reader, is_last);
  }
  forget_buffers();
  listener.answers = listener.requests;
  listener.must_stop = false;
  listener.process = 0;
  pthread_mutex_unlock(&lock);
  return unused;
}

// The program's signals are for its own threads, and a broken pipe is an error like any other.
static bool start(void) {
  sigset_t blocked, before;
  sigfillset(&blocked);
  sigdelset(&blocked, SIGSEGV); // A fault in the callback is the program's to handle.
  pthread_sigmask(SIG_SETMASK, &blocked, &before);
  pthread_t thread;
  bool started = pthread_create(&thread, NULL, run_listener, NULL) == 0;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  if (!started)
    return false;
  pthread_detach(thread);
  listener.process = getpid();
  watch_for_signals();
  return true;
}

bool listener_add(device_buffer *buffer) {
  pthread_mutex_lock(&lock);
  bool runs = listener.process || start();
  if (runs) {
    buffer->next = listener.buffers;
    listener.buffers = buffer;
  }
  pthread_mutex_unlock(&lock);
  return runs;
}

void *listener_buffer(hsa_agent_t agent) {
  void *layout = NULL;
  pthread_mutex_lock(&lock);
  for (const device_buffer *each = listener.buffers; each; each = each->next)
    layout = each->agent.handle == agent.handle ? each->layout : layout;
  pthread_mutex_unlock(&lock);
  return layout;
}

// It waits for a slow reader of the output, as the program's own prints would.
static void await_answer(uint64_t request) {
  uint64_t mark = 0, deadline = 0;
  while (listener.answers < request) {
    if (output_is_moving(&mark) || !deadline)
      deadline = now() + (uint64_t)PATIENCE_SECONDS * SECOND;
    if (now() >= deadline)
      return;
    wait_for_change(deadline);
  }
}

typedef enum reason { TO_SWITCH, TO_RESTART, TO_DIE, TO_STOP } reason;

static void ask(reason why) {
  if (listener.process != getpid())
    return;
  pthread_mutex_lock(&lock);
  if (listener.process && !listener.must_stop) {
    listener.must_stop = why == TO_STOP;
    listener.must_restart |= why == TO_RESTART;
    listener.is_dying |= why == TO_DIE;
    pthread_cond_broadcast(&changed);
    await_answer(++listener.requests);
  }
  pthread_mutex_unlock(&lock);
}

void listener_release_lines(void) { ask(TO_SWITCH); }
void listener_save_text(void) { ask(TO_DIE); }
void serve_restart_limits(void) { ask(TO_RESTART); }
void serve_stop(void) { ask(TO_STOP); }

void listener_save_text_in_handler(void) {
  is_signalled = listener.process == getpid();
  uint64_t deadline = now() + (uint64_t)PATIENCE_SECONDS * SECOND;
  while (is_signalled && now() < deadline)
    poll(NULL, 0, 1);
}
