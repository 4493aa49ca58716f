// Keeps the options that are in force, and applies them to each code object that has tables.
#include "host/library.h"

#include <pthread.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

// It guards these, and the summary. A code object cannot be destroyed while it is held.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static request in_force;
static arena request_pool;
static void *controlled; // A search tree of executables' handles.

static const char *from_environment; // Constant once the library has started.

static void take_lock(void) { pthread_mutex_lock(&lock); }
static void release_lock(void) { pthread_mutex_unlock(&lock); }

static int compare_handles(const void *a, const void *b) {
  return ((uintptr_t)a > (uintptr_t)b) - ((uintptr_t)a < (uintptr_t)b);
}

static void keep_handle(void *handle) { (void)handle; }

static void forget_all(void) {
  tdestroy(controlled, keep_handle);
  controlled = NULL;
}

// A child has none of its parent's devices.
static void start_child(void) {
  forget_all();
  restart_summary();
  release_lock();
}

// Takes over the pool.
static void put_in_force(const request *asked, arena pool) {
  arena_free(&request_pool);
  request_pool = pool;
  in_force = *asked;
  note_request(asked);
}

static void read_environment(void) {
  const char *given = getenv(CONTROL_VARIABLE);
  static arena lasting;
  from_environment = span_copy(&lasting, span_of(given ? given : ""));
  arena pool = {0};
  text error = text_new(&pool);
  request asked;
  if (!parse_request(from_environment, &asked, &error)) {
    report("error", CONTROL_VARIABLE ": %s", error.bytes);
    _exit(2);
  }
  serve_set_output(asked.output);
  put_in_force(&asked, pool);
  pthread_atfork(take_lock, release_lock, start_child);
  // HIP never flushes, and it aborts after a trap.
  if (given)
    setvbuf(stdout, NULL, _IOLBF, 0);
}

// Another library's constructor may load code before this one has run.
__attribute__((constructor)) static void start(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, read_environment);
}

// All tables are checked before any is written.
static void apply(arena *pool, const code_object *object, bool has_run) {
  text error = text_new(pool);
  hc_table **tables = read_tables(object, &error);
  if (!tables) {
    if (is_new_warning(error.bytes))
      report("warning", "a code object's prints stay as they are: its table of prints %s",
             error.bytes);
    return;
  }
  unsigned matched = control_tables(tables, object->tables.count, in_force.overrides);
  note_tables(&in_force, tables, object->tables.count, matched);
  if (!write_tables(object, tables, &error) || (has_run && !zero_counters(object, &error)))
    report("error", "a code object's table of prints %s", error.bytes);
}

void add_code_object(hsa_executable_t executable) {
  start();
  arena pool = {0};
  code_object object = find_variables(&pool, executable);
  take_lock();
  note_code_object(&object);
  if (object.tables.count && !tsearch((void *)executable.handle, &controlled, compare_handles))
    report("error", "out of memory: hcprintf_control will miss a code object");
  if (object.tables.count && *in_force.overrides)
    apply(&pool, &object, false);
  release_lock();
  for (size_t i = 0; i < object.buffers.count; ++i)
    serve_code_object(object.buffers.items[i].agent, object.buffers.items[i].address);
  arena_free(&pool);
}

void remove_code_object(hsa_executable_t executable) {
  take_lock();
  tdelete((void *)executable.handle, &controlled, compare_handles);
  release_lock();
}

void remove_all_code_objects(void) {
  take_lock();
  forget_all();
  release_lock();
}

static void apply_again(const void *node, VISIT visit, int depth) {
  (void)depth;
  if (visit != postorder && visit != leaf)
    return;
  arena pool = {0};
  code_object object = find_variables(&pool, (hsa_executable_t){(uintptr_t)*(void *const *)node});
  apply(&pool, &object, true);
  arena_free(&pool);
}

// A kernel that ran while its table changed could send one prefix with the numbers of another, and
// `output` would move the text of kernels that were launched before.
static bool make_way(text *error) {
  if (is_bypassed()) {
    text_printf(error, BYPASSED);
    return false;
  }
  return !is_hsa_running() || wait_for_kernels(error);
}

int hcprintf_control(const char *options) {
  start();
  arena pool = {0};
  text error = text_new(&pool), all = text_new(&pool);
  text_printf(&all, "%s;%s", from_environment, options ? options : "");
  request asked;
  if (!parse_request(all.bytes, &asked, &error) || !make_way(&error)) {
    report("error", "hcprintf_control: %s", error.bytes);
    arena_free(&pool);
    return -1;
  }
  serve_restart_limits();
  serve_set_output(asked.output);
  take_lock();
  put_in_force(&asked, pool);
  note_call();
  twalk(controlled, apply_again);
  release_lock();
  return 0;
}

// Whoever holds the lock may be waiting for the thread that calls this.
void summarise_early(void) {
  if (pthread_mutex_trylock(&lock) != 0)
    return;
  print_summary();
  release_lock();
}

static void stop(int status, void *unused) {
  (void)status;
  (void)unused;
  serve_stop();
  take_lock();
  print_summary();
  release_lock();
}

// It then follows every exit handler and destructor that may launch a kernel or wait for one. As a
// destructor it would come before those of the program's other libraries.
__attribute__((constructor)) static void stop_last(void) { on_exit(stop, NULL); }
