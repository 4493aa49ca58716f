// Start-up, the clock, and what the other files share.
#include "simulator/hsa/library.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

exec_settings settings;

uint64_t ticks_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * TICKS_PER_SECOND + now.tv_nsec;
}

void report_error(const char *format, ...) {
  if (!settings.no_flush)
    fflush(stdout);
  flockfile(stderr);
  fputs("hcprintf: error: ", stderr);
  va_list arguments;
  va_start(arguments, format);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fputc('\n', stderr);
  funlockfile(stderr);
}

static _Noreturn void give_up(const char *what, const char *why) {
  report_error("%s: %s", what, why);
  _exit(EXIT_FAILURE);
}

void *new_record(size_t size) {
  enum { ALIGNMENT = AMD_SIGNAL_ALIGN_BYTES }; // The strictest of any record.
  void *record;
  int error = posix_memalign(&record, ALIGNMENT, size);
  if (error)
    give_up("cannot allocate memory", strerror(error));
  return memset(record, 0, size);
}

enum { STACK_BYTES = 8 << 20, GUARD_BYTES = 64 << 10 };

// The stack is ours, to keep it out of glibc's cache of stacks. At exit HIP 6.3 ends its listener,
// which is a detached thread, then destroys queues, and then passes the listener to pthread_kill.
// That crashes if the stacks of our queues have pushed the listener's out of the cache meanwhile.
worker start_worker(void *(*run)(void *), void *argument) {
  worker self = {.stack = mmap(NULL, STACK_BYTES, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK | MAP_NORESERVE, -1, 0)};
  if (self.stack == MAP_FAILED || mprotect(self.stack, GUARD_BYTES, PROT_NONE) != 0)
    give_up("cannot allocate a stack", strerror(errno));
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstack(&attributes, (char *)self.stack + GUARD_BYTES, STACK_BYTES - GUARD_BYTES);
  int error = pthread_create(&self.thread, &attributes, run, argument);
  pthread_attr_destroy(&attributes);
  if (error)
    give_up("cannot start a thread", strerror(error));
  return self;
}

void join_worker(worker self) {
  pthread_join(self.thread, NULL);
  munmap(self.stack, STACK_BYTES);
}

void *find_wrapper(const char *name) {
  return dlsym(RTLD_NEXT, "hcprintf_control") ? dlsym(RTLD_NEXT, name) : NULL;
}

static void initialise(void) {
  if (!exec_import_settings(&settings))
    give_up("the simulator's HSA library has no settings",
            "start the program with 'hcprintf exec'");
  atexit(dispatch_print_statistics);
}

hsa_status_t hsa_init(void) {
  THROUGH_WRAPPER(hsa_init, );
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, initialise);
  return HSA_STATUS_SUCCESS;
}

// HIP calls this only as the process ends, which releases everything.
hsa_status_t hsa_shut_down(void) {
  THROUGH_WRAPPER(hsa_shut_down, );
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_system_get_info(hsa_system_info_t attribute, void *value) {
  enum { SYSTEM_INFO_VIRTUAL_MEM_API_SUPPORTED = 0x205 }; // Newer than HSA 5.2's headers.
  switch ((int)attribute) {
  case HSA_SYSTEM_INFO_TIMESTAMP: return ANSWER(uint64_t, ticks_now());
  case HSA_SYSTEM_INFO_TIMESTAMP_FREQUENCY: return ANSWER(uint64_t, TICKS_PER_SECOND);
  case HSA_AMD_SYSTEM_INFO_SVM_SUPPORTED:
  case HSA_AMD_SYSTEM_INFO_SVM_ACCESSIBLE_BY_DEFAULT:
  case SYSTEM_INFO_VIRTUAL_MEM_API_SUPPORTED: return ANSWER(bool, false);
  default: return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
}

hsa_status_t hsa_status_string(hsa_status_t status, const char **status_string) {
  switch ((int)status) {
  case HSA_STATUS_SUCCESS: *status_string = "success"; break;
  case HSA_STATUS_ERROR_EXCEPTION: *status_string = "the simulator stopped a kernel"; break;
  default: *status_string = "the simulator's HSA library refused a request"; break;
  }
  return HSA_STATUS_SUCCESS;
}
