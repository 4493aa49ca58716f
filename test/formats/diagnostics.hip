// A faulty conversion gets a warning with its place, and prints as its own text.
//
// DEFINE: %{check} = FileCheck %s --implicit-check-not=warning: --implicit-check-not=error:
// DEFINE: %{flags} = -Wno-format -gline-tables-only -fno-caret-diagnostics -S -emit-llvm %s -o %t.ll
// RUN: %{hip-device} --offload-arch=gfx90a -O0 %{flags} 2>&1 | %{check}
// RUN: %{hip-device} --offload-arch=gfx90a -O2 %{flags} 2>&1 | %{check}
// RUN: %{c-device} -x c++ -DSTRUCTS -O0 %{flags} 2>&1 | %{check} --check-prefixes=CHECK,PLAIN
// RUN: %{c-device} -x c++ -DSTRUCTS -O2 %{flags} 2>&1 | %{check} --check-prefixes=CHECK,PLAIN
// RUN: %{everywhere} --targets=gfx90a --frontends=hip %s -- --arg i32:3 --arg buf:4 --seeds 2
// RUN: %{plain} --flags=-DSTRUCTS %s -- --arg i32:3 --arg buf:4 --seeds 2
#include "Inputs/expect.h"

typedef int int2 __attribute__((ext_vector_type(2)));
struct pair {
  int first, second;
};
struct large {
  long words[20];
};

KERNEL void faults(int n, int *count) {
  SAYS("3 and %-5s, %d", "%d and %-5s, %d", n);
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'%-5s' has no argument (too few
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-2]]:3: {{.*}}'%d' has no argument (too few
  SAYS("[%*d]", "[%*d]", n);
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'%*d' has no argument
  SAYS("%3$d 3", "%3$d %1$d", n);
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'%3$d' has no argument
  SAYS("only 3", "only %d", n, n, "text");
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}too many arguments: {{.*}}2 of 3 unused

  SAYS("%s then 4", "%s then %d", n, n + 1);
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'%s' does not fit the type of argument 1
  SAYS("%s then 3", "%s then %d", 7, n);
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'%s' does not fit
  SAYS("%.2f then 3", "%.2f then %d", n, n);
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'%.2f' does not fit {{.*}} 1, i32
  SAYS("3 then %d", "%d then %d", n, n * 0.5);
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'%d' does not fit {{.*}} 2, double
  SAYS("%d then text", "%d then %s", "text", "text");
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'%d' does not fit {{.*}} 1, a pointer
  SAYS("%*s then 3", "%*s then %d", n * 0.5, "text", n);
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'%*s' does not fit {{.*}} 1, double
  SAYS("%v4hld then %d 3", "%v4hld then %d %d", int2(n), int2(n), n);
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'%v4hld' does not fit {{.*}}<2 x i32>
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-2]]:3: {{.*}}'%d' does not fit {{.*}}<2 x i32>
  SAYS("%lld then 3", "%lld then %d", (__int128)n << 70, n);
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'%lld' does not fit {{.*}} 1, i128
  SAYS("%lld then 3", "%lld then %d", (__int128)1 << 70, n);
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'%lld' does not fit {{.*}} 1, i128

  SAYS("load 3 %", "load %d %", n);
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'%' is not valid (a stray '%'?
  SAYS("50%, 3%\n", "50%, %d%\n", n);
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'%,' is not valid
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-2]]:3: {{.*}}'%' is not valid
  SAYS("100% done", "100% done");
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'% d' has no argument
  SAYS("5% 3", "5% %d", n);
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'% ' is not valid
  SAYS("5%é 3", "5%é %d", n);
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}conversion '%' is not valid

  SAYS("so far 3", "so far%n %d", count, n);
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'%n' stores nothing{{.*}}prints nothing
  SHOW("%d", *count);
  SAYS("%ls 3", "%ls %d", L"wide", n);
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'%ls' is not supported
  SAYS("%m text", "%m %s", "text");
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'%m' is not supported
  SAYS("%*m 4", "%*m %d", n, n + 1);
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'%*m' is not supported
  SAYS("%w24d %llld 5", "%w24d %llld %d", n, n + 1L, n + 2);
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'%w24d' has a length modifier that is not
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-2]]:3: {{.*}}'%llld' has a length modifier that is not
  SAYS("%4294967296d 4", "%4294967296d %d", n, n + 1);
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'%4294967296d' holds a number that is too
  SAYS("%v5d 3", "%v5d %d", int2(n), n);
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'%v5d' is not a vector conversion
  static const char unterminated[] = {'%', 'd', '!'};
  SAYS("3!", unterminated, n);
  // CHECK: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}format '%d!' has no NUL

#ifdef STRUCTS // In HIP, Clang itself refuses them.
  SAYS("%d then 3", "%d then %d", pair{n, n}, n);
  // PLAIN: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'%d' does not fit the type of argument 1
  SAYS("%s then 3", "%s then %d", large{{n}}, n);
  // PLAIN: warning: {{.*}}diagnostics.hip:[[@LINE-1]]:3: {{.*}}'%s' does not fit {{.*}} 1, a struct
#endif
}
