// host=own, on a machine without PCIe atomics and with nothing flushed for the program.
// REQUIRES: simulated
// DEFINE: %{compile} = env HCPRINTF_OPTIONS=host=own %{hip6-gfx90a} %{lean} -I%{root}/include
// DEFINE: %{with} = %{bare-exec} -- hcprintf with
// RUN: %{compile} -c %s -o %t.o && %{compile} -x none %t.o -o %t
//
// There are 16 packets for the 32 waves that are resident, and no atomic or interrupt crosses.
// RUN: %{bare-exec} --stats -- hcprintf with -- %t crowd 2> %t.err | sort -n | diff - <(seq 0 4095)
// RUN: grep -x 'system-scope atomics: 0' %t.err && grep -x 'interrupts: 0' %t.err
//
// RUN: %{with} -- %t threads | sort -n | diff - <(seq 0 63)
// RUN: %{with} -- %t count graph reset count | diff - <(printf '%%s\n' 0 7 7 7 0)
// RUN: %{bare-exec} --devices 3 -- hcprintf with -- %t devices | sort -n | diff - <(seq 0 2)
//
// HIP waits at exit for a kernel that the program left running, so it must be served until then.
// RUN: %{with} -- %t leave | diff - <(seq 0 99)
//
// Without the library it runs, a print returns -1, and a failed assert is a bare trap.
// RUN: %{bare-exec} -- %t result 2>&1 | diff - <(echo 'result: -1')
// RUN: %{dies} %{bare-exec} -- %t assert 2> %t.err
// RUN: grep 'error: trap' %t.err && not grep Assertion %t.err
//
// Linked in, it needs no command.
// RUN: %{compile} -x none %t.o -o %t.linked -L%{build}/lib -Wl,-rpath,%{build}/lib \
// RUN:   -Wl,--no-as-needed -lhcprintf-host
// RUN: %{bare-exec} -- %t.linked result | diff - <(printf '%%s\n' 'four' 'result: 5')
// RUN: %{dies} %{bare-exec} -- %t.linked assert 2> %t.err
// RUN: grep -x "own.hip:3: fail: Assertion \`n == 0' failed." %t.err
//
// A file gets both streams of the kernels, and nothing of the host's. Only %p is replaced, and a
// second process adds to it.
// RUN: rm -rf %t.d && mkdir %t.d && cd %t.d
// RUN: %{with} 'output=%%s %%n%%d-%%p.txt' -- sh -c 'echo $$; exec %t chdir result' > %t.out
// RUN: tail -n 1 %t.out | grep -x 'result: 5'
// RUN: diff "%%s %%n%%d-$(head -n 1 %t.out).txt" <(echo four) && ls | count 1
// RUN: %{dies} %{with} output=both -- sh -c '%t count; exec %t assert'
// RUN: FileCheck %s --check-prefix=BOTH --match-full-lines < both
// BOTH:      0
// BOTH-NEXT: own.hip:3: fail: Assertion {{.*}}
//
// Where the text cannot go, it says so once, and the kernels finish.
// RUN: %{with} output=/dev/full -- %t threads result 2>&1 | FileCheck %s --check-prefix=FULL
// FULL:      warning: cannot write the kernels' text to /dev/full: No space left on device
// FULL-NEXT: result: -1
// RUN: %{with} -- %t count break-pipe threads 2> %t.err
// RUN: count 1 < %t.err && grep "cannot write the kernels' text to standard output: Broken pipe" %t.err
// RUN: %{with} output=absent/file -- %t count count 2>&1 | FileCheck %s --check-prefix=ABSENT
// ABSENT:      warning: cannot open {{.*}}.d/absent/file: No such file or directory; the kernels' text goes
// ABSENT-NEXT: {{^0$}}
// ABSENT-NEXT: {{^0$}}
//
// A kernel that writes over the whole buffer gets a line for each packet, and later prints are right.
// RUN: %{with} -- %t scribble crowd 2> %t.err | sort -n | diff - <(seq 0 4095)
// RUN: count 16 < %t.err && not grep -v 'warning: a kernel sent a bad packet' %t.err
#include "lean.h"

#include <hcprintf/abi.h>
#include <hcprintf/table.h>
#include <pthread.h>
#include <string.h>
#include <unistd.h>

extern "C" __device__ void __assert_fail(const char *, const char *, unsigned, const char *);
extern __device__ const hc_phase_buffer *buffer __asm__(HC_BUFFER_SYMBOL);

__global__ void count(int first) {
  printf("%d\n", first + __builtin_amdgcn_workgroup_id_x() * 64 + __builtin_amdgcn_workitem_id_x());
}

__global__ void count_slowly(int end) {
  for (int i = 0; i < end; ++i)
    printf("%d\n", i);
}

__global__ void keep_result(int *result) { *result = printf("%s\n", "four"); }

__global__ void fail(int n) {
  if (n)
    __assert_fail("n == 0", "own.hip", 3, "fail");
}

__global__ void scribble() {
  for (unsigned i = 0; i < buffer->packet_count; ++i) {
    __builtin_memset((hc_payload *)buffer->payloads + i, i * 17, sizeof(hc_payload));
    ((hc_phase_header *)buffer->headers)[i] = {~0UL, i % 2 ? HC_SERVICE_PRINTF : i + 3};
    uint32_t *phase = (uint32_t *)buffer->device_phases + i;
    __atomic_store_n(phase, i % 3 ? 1 : 0xa5a5a5a5, __ATOMIC_RELEASE);
    while (__atomic_load_n((uint32_t *)buffer->host_phases + i, __ATOMIC_ACQUIRE) != 1)
      __builtin_amdgcn_s_sleep(1);
  }
}

static void *print_on_own_stream(void *first) {
  hipStream_t stream;
  MUST(hipStreamCreate(&stream));
  for (int i = 0; i < 4; ++i)
    count<<<1, 4, 0, stream>>>((int)(intptr_t)first + 4 * i);
  MUST(hipStreamSynchronize(stream));
  return nullptr;
}

static void print_from_threads() {
  pthread_t threads[4];
  for (intptr_t i = 0; i < 4; ++i)
    pthread_create(&threads[i], nullptr, print_on_own_stream, (void *)(16 * i));
  for (pthread_t thread : threads)
    pthread_join(thread, nullptr);
}

static void replay_graph() {
  hipStream_t stream;
  hipGraph_t graph;
  hipGraphExec_t instance;
  MUST(hipStreamCreate(&stream));
  MUST(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  count<<<1, 1, 0, stream>>>(7);
  MUST(hipStreamEndCapture(stream, &graph));
  MUST(hipGraphInstantiate(&instance, graph, nullptr, nullptr, 0));
  for (int i = 0; i < 3; ++i)
    MUST(hipGraphLaunch(instance, stream));
  MUST(hipStreamSynchronize(stream));
}

static void print_on_each_device() {
  int devices;
  MUST(hipGetDeviceCount(&devices));
  for (int i = 0; i < devices; ++i) {
    MUST(hipSetDevice(i));
    count<<<1, 1>>>(i);
    finish();
  }
}

static void show_result() {
  int *result;
  MUST(hipHostMalloc(&result, sizeof *result));
  keep_result<<<1, 1>>>(result);
  finish();
  printf("result: %d\n", *result);
}

static void break_pipe() {
  int ends[2];
  if (pipe(ends) != 0 || dup2(ends[1], STDOUT_FILENO) < 0 || close(ends[0]) != 0)
    abort();
}

static const struct {
  const char *name;
  void (*take)();
} steps[] = {
    {"count", [] { count<<<1, 1>>>(0); }},
    {"crowd", [] { count<<<64, 64>>>(0); }},
    {"assert", [] { fail<<<1, 1>>>(1); }},
    {"scribble", [] { scribble<<<1, 1>>>(); }},
    {"reset", [] { MUST(hipDeviceReset()); }},
    {"chdir", [] { (void)!chdir("/"); }},
    {"leave", [] { count_slowly<<<1, 1>>>(100), exit(0); }},
    {"threads", print_from_threads},
    {"graph", replay_graph},
    {"devices", print_on_each_device},
    {"result", show_result},
    {"break-pipe", break_pipe},
};

int main(int, char **names) {
  while (*++names) {
    for (const auto &step : steps)
      if (strcmp(step.name, *names) == 0)
        step.take();
    finish();
  }
}
