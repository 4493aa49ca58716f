// The callback of hcprintf_on_text may need a lock that the program holds while it waits for the
// kernel, as an extension of Python holds the interpreter's. The kernel ends, and no text is lost.
// REQUIRES: simulated
// RUN: env HCPRINTF_OPTIONS=host=own %{hip6-gfx90a} %{lean} -I%{root}/include %s -o %t \
// RUN:   -L%{build}/lib -Wl,-rpath,%{build}/lib -lhcprintf-host
// RUN: %{bare-exec} -- %t late | diff - <(echo ended; seq -f 'taken %%g' 0 99)
// RUN: %{dies} %{bare-exec} -- %t trap | diff - <(seq 0 99)
// RUN: %{bare-exec} -- %t exit | diff - <(echo ended; seq 0 99)
//
// It may remove itself, and a child that is forked meanwhile does not wait for its parent's text.
// RUN: %{bare-exec} -- %t once | diff - <(echo taken 0; seq 1 99; echo ended)
// RUN: %if full %{ %{bare-exec} -- %t fork | diff - <(echo ended; seq -f 'taken %%g' 0 99) %}
#include "lean.h"

#include <hcprintf/host.h>
#include <pthread.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

__global__ void count(bool traps) {
  for (int i = 0; i < 100; ++i)
    printf("%d\n", i);
  if (traps)
    __builtin_trap();
}

static bool is(const void *mode, const char *name) { return strcmp((const char *)mode, name) == 0; }

static void take(const char *text, size_t length, int, void *mode) {
  pthread_mutex_lock(&lock);
  printf("taken %.*s", (int)length, text);
  pthread_mutex_unlock(&lock);
  if (is(mode, "once"))
    hcprintf_on_text(nullptr, nullptr);
}

int main(int, char **argv) {
  char *mode = argv[1];
  hcprintf_on_text(take, mode);
  if (!is(mode, "once"))
    pthread_mutex_lock(&lock);
  count<<<1, 1>>>(is(mode, "trap"));
  finish();
  puts("ended");
  if (is(mode, "once") || is(mode, "exit"))
    return 0;
  if (is(mode, "fork") && fork() == 0)
    _exit(hcprintf_on_text(nullptr, nullptr));
  wait(nullptr);
  pthread_mutex_unlock(&lock);
  return hcprintf_on_text(nullptr, nullptr);
}
