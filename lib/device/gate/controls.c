// What the options `only`, `limit` and `prefix` need beyond LLVM's intrinsics.
#include "device/gate/counter.h"
#include "device/wave.h"

uint32_t hc_is_first_in_wave(uint32_t takes_part) {
  return (count_lanes_below(lanes_where(takes_part)) == 0) & (takes_part != 0);
}

// A counter guards no other memory, so all of its atomics are relaxed.
static inline uint32_t read_count(GLOBAL uint32_t *count) {
  return __scoped_atomic_load_n(count, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
}

static inline uint32_t count_up(GLOBAL uint32_t *count) {
  IN_DEVICE_MEMORY {
    return __scoped_atomic_fetch_add(count, 1, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
  }
}

uint32_t hc_draw_permit(GLOBAL hc_counter *counter, uint32_t limit, uint32_t wants) {
  return wants && read_count(&counter->drawn) <= limit ? count_up(&counter->drawn) : UINT32_MAX;
}

// The lanes meet here, so none waits for a permit that a lane of its own wave has yet to end.
void hc_end_permit(GLOBAL hc_counter *counter, uint32_t ends) {
  sync_lanes();
  if (ends)
    count_up(&counter->done);
  sync_lanes();
}

// Waits for those of the first `count` permits that have been drawn. A wave that drew one may have
// been killed in an earlier launch, so after about a minute they count as done.
void hc_await_permits(GLOBAL hc_counter *counter, uint32_t count) {
  enum { MOST_NAPS = 1 << 24 };
  uint32_t drawn = read_count(&counter->drawn);
  count = drawn < count ? drawn : count;
  for (uint32_t naps = 0; read_count(&counter->done) < count; ++naps) {
    if (naps == MOST_NAPS)
      __scoped_atomic_store_n(&counter->done, count, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
    nap();
  }
}

uint32_t hc_decimal_length(uint64_t number) {
  enum { MOST_DIGITS = 20 };
  uint32_t digits = 1;
#pragma clang loop unroll(disable)
  for (uint64_t power = 10; digits < MOST_DIGITS && number >= power; power *= 10)
    ++digits;
  return digits;
}
