// prefix=function names the function as __func__ does, inlined or not, with line tables or without.
//
// RUN: %{everywhere} --targets=gfx90a --flags=-g0 --flags=-gline-tables-only --options=prefix=function \
// RUN:   %s -- --block 2 --seeds 2
// RUN: %{everywhere} --targets=gfx1100 --levels=2 --frontends=plain --options=prefix=function \
// RUN:   %s -- --block 2 --seeds 2
//
// function= takes that name with its scope, whatever the result's type and the operator's signs.
// RUN: for name in apply_operator 'box::operator<<' 'shapes::box::operator->'; do \
// RUN:   HCPRINTF_OPTIONS="function=$name" %{hip-device} --offload-arch=gfx90a -O2 %s -o %t.hsaco; \
// RUN:   hcprintf run %t.hsaco --block 2 | grep -x 'lane 1' | count 1; done
#include "mini.h"

#ifdef HOST_REF
#define SAY() printf("[%s] lane %u\n", __func__, LANE)
#else
#define SAY() printf("lane %u\n", LANE)
#endif

namespace {
namespace shapes {
template <class T, int N> struct box {
  DEV box() { SAY(); }
  DEV ~box() { SAY(); }
  template <class U> DEV box<U, 1> *put(U, int (*)(T)) const {
    SAY();
    return nullptr;
  }
  DEV void operator<<(int) { SAY(); }
  DEV void operator()(int) & { SAY(); }
  DEV box *operator->() {
    SAY();
    return this;
  }
  DEV operator unsigned() const {
    SAY();
    return 1;
  }
};
} // namespace shapes
} // namespace

DEV unsigned long overloaded(shapes::box<int, 2> *) {
  SAY();
  return 0;
}

template <bool> struct when {
  using type = void;
};

template <int N> DEV typename when<(N < 4) && (N >> 1)>::type apply_operator(when<(N > 1)>) {
  SAY();
}

DEV void laplace_operator() { SAY(); }

template <class T> DEV void operator<(T, when<true>) { SAY(); }

KERNEL void k() {
  apply_operator<2>({});
  laplace_operator();
  operator<(1, when<true>{});
  SAY();
  shapes::box<int, 2> one;
  if (LANE)
    one->put(1.0, nullptr);
  one << 1;
  one(2);
  (void)(unsigned)one;
  overloaded(&one);
  [](auto) { SAY(); }(1);
}
