// Without PCIe atomics HIP 6 refuses a kernel that lists the hostcall buffer. The ways out are
// host=own, and to strip the prints. Clang's buffered mode helps prints alone.
// REQUIRES: simulated
// DEFINE: %{compile} = %{hip6-gfx1100} %{ours} %s -o %t
// DEFINE: %{run} = timeout 60 hcprintf exec --gpu gfx1100 --no-atomics -- %t
// DEFINE: %{check} = FileCheck %s --match-full-lines --implicit-check-not={{.}} --check-prefix
//
// RUN: %{compile}
// RUN: %{exec-gfx1100} %t | %{check}=SERVED
// RUN: %{run} | %{check}=REFUSED
// RUN: env HCPRINTF_OPTIONS=host=own %{compile}
// RUN: %{bare-exec} --gpu gfx1100 -- hcprintf with -- %t | %{check}=SERVED
// RUN: env HCPRINTF_OPTIONS=strip=prints %{compile}
// RUN: %{run} | %{check}=NO-PRINTS
// RUN: env HCPRINTF_OPTIONS=strip=all %{compile} -O0
// RUN: %{run} | %{check}=NOTHING
// RUN: %if full %{ env HCPRINTF_OPTIONS=strip=all %{compile} %}
// RUN: %if full %{ %{run} | %{check}=NOTHING %}
// RUN: %{dies} %{run} fail 2> %t.err
// RUN: FileCheck %s --check-prefix=TRAP --implicit-check-not=assertion < %t.err
// RUN: %if full %{ %{compile} -mprintf-kind=buffered %}
// RUN: %if full %{ %{run} | %{check}=BUFFERED %}
#include "program.h"

#include <cassert>

__global__ void quiet(int *count) { ++*count; }

// The argument's side effect must outlive the print.
__global__ void prints(int *count) { printf("%s %d\n", "line", ++*count); }

__global__ void asserts(int *count) {
  assert(*count >= 0);
  ++*count;
}

void attempt(const char *name, void (*kernel)(int *), int *count) {
  int before = *count;
  kernel<<<1, 1>>>(count);
  bool launched = hipGetLastError() == hipSuccess && hipDeviceSynchronize() == hipSuccess;
  printf("%s %s, adding %d\n", name, launched ? "ran" : "failed", *count - before);
}

int main(int argc, char **) {
  int *count;
  MUST(hipHostMalloc(&count, sizeof *count));
  *count = argc > 1 ? -10 : 0;
  attempt("quiet", quiet, count);
  attempt("prints", prints, count);
  attempt("asserts", asserts, count);
}

// SERVED:    quiet ran, adding 1
// SERVED:    line 2
// SERVED:    prints ran, adding 1
// SERVED:    asserts ran, adding 1

// REFUSED:   quiet ran, adding 1
// REFUSED:   prints failed, adding 0
// REFUSED:   asserts failed, adding 0

// NO-PRINTS: quiet ran, adding 1
// NO-PRINTS: prints ran, adding 1
// NO-PRINTS: asserts failed, adding 0

// NOTHING:   quiet ran, adding 1
// NOTHING:   prints ran, adding 1
// NOTHING:   asserts ran, adding 1

// TRAP:      hcprintf: error: {{.*}}s_trap

// An assert needs hostcall in this mode too.
// BUFFERED:  quiet ran, adding 1
// BUFFERED:  line 2
// BUFFERED:  prints ran, adding 1
// BUFFERED:  asserts failed, adding 0
