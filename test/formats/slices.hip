// With a precision nothing past it is read. Each slice ends with its buffer, and has no NUL.
// RUN: %{both} %s -- --kernel slices --arg buf:61 --arg i32:61 --seeds 2 \
// RUN:   -- --kernel overreads --arg buf:61 --arg i32:61 --check FAULTS --seeds 1
#include "Inputs/expect.h"

static DEV const char unterminated[3] = {'x', 'y', 'z'};

static DEV const char *fill(char *buffer, int size) {
  for (int i = 0; i < size; ++i)
    buffer[i] = 'a' + i % 26;
  return buffer + size;
}

KERNEL void slices(char *buffer, int size) {
  const char *end = fill(buffer, size);
  for (int length = 0; length <= size; length += length < 17 ? 1 : 11) {
    const char *slice = end - length;
    SHOW("[%.*s] [%20.*s] [%-20.*s] %d", length, slice, length, slice, length, slice, length);
    SHOW(hide("[%20.*s] [%.*s] %d"), length, slice, length, slice, length);
  }
  SHOW("[%.0s] [%.1s] [%9.3s] [%.8s] [%.3s]", end, end - 1, end - 3, end - 8, unterminated);
  SHOW("[%2$.*1$s] %3$p", 5, end - 5, (void *)16);
  // Clang counts positions wrongly, and would measure the wild pointer.
  SHOW("[%2$.2s] %1$p", (void *)(u64)size, end - 2);
  SHOW(size & 1 ? "odd %.4s" : "even %.4s", end - 4);
}

// One byte more does stop the simulator.
KERNEL void overreads(char *buffer, int size) { printf("%.4s\n", fill(buffer, size) - 3); }
// FAULTS:      err: hcprintf: error: {{.*}}address{{.*}}
// FAULTS-NEXT: exit: 1
