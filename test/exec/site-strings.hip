// A caller's place goes with a copy of its format, however the caller names or chooses that. But a
// wrapper that looks at the address gets the string itself.
//
// RUN: %{everywhere} --targets=gfx90a --options='limit=2;prefix=location,function' \
// RUN:   --flags=-gline-tables-only %s -- --arg i32:3 --seeds 1 --check CHECK
// CHECK:      out: [app.hip:102 k] many 3
// CHECK-NEXT: out: [app.hip:104 k] local 3
// CHECK-NEXT: out: [app.hip:105 k] named 3
// CHECK-NEXT: out: [app.hip:106 k] named 4
// CHECK-NEXT: out: [app.hip:107 k] even 3
// CHECK-NEXT: out: [{{.*}}] fine
// CHECK-NEXT: out: [{{.*}}] failed
// CHECK-NEXT: out: [app.hip:109 k] 1 failure
// CHECK-NEXT: exit: 0
#include "mini.h"

template <class... A> DEV void say(const char *format, A... all) { printf(format, all...); }

static constexpr char NAMED[] = "named %d\n";
constexpr const char *FINE = "fine\n", *FAILED = "failed\n";

static DEV bool is_failure(const char *status) { return status == FAILED; }

static DEV int tell(const char *status) {
  printf("%s", status);
  return is_failure(status);
}

#line 100 "app.hip"
KERNEL void k(int n) {
  int failures = 0;
  say(n > 1 ? "many %d\n" : "one %d\n", n);
  const char *local = "local %d\n";
  say(local, n);
  say(NAMED, n);
  say(NAMED, n + 1);
  say(LANE & 1 ? "odd %d\n" : n ? "even %d\n" : "zero %d\n", n);
  failures += tell(FINE), failures += tell(FAILED);
  say("%d failure\n", failures);
}
