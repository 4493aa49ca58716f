// Says so when HIP does not know the GPU, where HIP itself would only find no device.
//
// HIP asks for a GPU's name, and goes on to its memory only if it knows that name. No call marks the
// refusal, so the message waits for the end of the program, which with HIP 5 is often a crash.
#include "simulator/hsa/library.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { UNSEEN, IN_DOUBT, SETTLED };
static _Atomic int state;

static const int crashes[] = {SIGABRT, SIGSEGV};
enum { CRASHES = sizeof crashes / sizeof *crashes };
static struct sigaction earlier_actions[CRASHES];
static char message[256];

// Returns whether there was a doubt to end.
static bool settle(void) {
  if (atomic_exchange(&state, SETTLED) != IN_DOUBT)
    return false;
  for (int i = 0; i < CRASHES; ++i)
    sigaction(crashes[i], &earlier_actions[i], NULL);
  return true;
}

static void report(void) {
  if (settle())
    (void)!write(STDERR_FILENO, message, strlen(message));
}

static void report_and_crash(int signal) {
  report();
  raise(signal);
}

void note_gpu_named(void) {
  if (!atomic_compare_exchange_strong(&state, &(int){UNSEEN}, IN_DOUBT))
    return;
  snprintf(message, sizeof message,
           "hcprintf: error: the program's HIP runtime does not know %s, and so found no GPU; "
           "choose another with --gpu, or use a newer runtime\n",
           settings.gpu->name);
  atexit(report);
  for (int i = 0; i < CRASHES; ++i)
    sigaction(crashes[i], &(struct sigaction){.sa_handler = report_and_crash}, &earlier_actions[i]);
}

void note_gpu_accepted(void) { settle(); }
