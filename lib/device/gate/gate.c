// Which lanes make a print that is awake. All active lanes call these together:
//
//   permit = gate(...)
//   if (permit == HC_PERMIT_LINE) send the line
//   end_line(...)                                 These three are only for a print that is counted.
//   if (permit == HC_PERMIT_NOTICE) send the notice
//   end_notice(...)
#include "device/gate/thread.h"

#define SETTINGS (&hc_own_table.settings)

uint32_t hc_thread_ids(void) { return packed_ids(); }

static inline bool is_within(const CONSTANT hc_range *range, uint32_t id, bool is_first_only) {
  uint32_t first = (uint32_t)range->first;
  return id - first <= (is_first_only ? 0 : (uint32_t)range->last - first);
}

static inline bool is_chosen_block(bool is_first_only) {
  return is_within(&SETTINGS->blocks[0], group_id(0), is_first_only) &&
         is_within(&SETTINGS->blocks[1], group_id(1), is_first_only) &&
         is_within(&SETTINGS->blocks[2], group_id(2), is_first_only);
}

static inline bool is_chosen_thread(uint32_t ids, bool is_first_only) {
  return is_within(&SETTINGS->threads[0], thread_id(ids, 0), is_first_only) &&
         is_within(&SETTINGS->threads[1], thread_id(ids, 1), is_first_only) &&
         is_within(&SETTINGS->threads[2], thread_id(ids, 2), is_first_only);
}

static inline uint64_t flat_index(uint32_t ids) {
  uint64_t block =
      group_id(0) + group_count(0) * (group_id(1) + (uint64_t)group_count(1) * group_id(2));
  uint32_t thread =
      thread_id(ids, 0) + full_size(0) * (thread_id(ids, 1) + full_size(1) * thread_id(ids, 2));
  return block * (full_size(0) * full_size(1) * full_size(2)) + thread;
}

// only=block and only=grid take the first of the threads that the other filters choose.
static inline bool passes_filters(uint32_t ids) {
  bool is_one_of_grid = SETTINGS->only == HC_ONLY_GRID;
  bool is_one_of_block = is_one_of_grid || SETTINGS->only == HC_ONLY_BLOCK;
  if (SETTINGS->index.last != UINT64_MAX) {
    uint64_t index = flat_index(ids);
    if (index < SETTINGS->index.first || index > SETTINGS->index.last)
      return false;
    if (index == SETTINGS->index.first)
      is_one_of_grid = is_one_of_block = false;
    if (is_one_of_grid)
      return false;
  }
  return is_chosen_block(is_one_of_grid) && is_chosen_thread(ids, is_one_of_block);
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

static inline hc_permit draw_permit(GLOBAL hc_counter *counter) {
  uint32_t limit = SETTINGS->limit;
  uint32_t number = read_count(&counter->drawn) <= limit ? count_up(&counter->drawn) : UINT32_MAX;
  return number < limit ? HC_PERMIT_LINE : number == limit ? HC_PERMIT_NOTICE : HC_PERMIT_NONE;
}

// `steps` are HC_GATE_* bits. Returns an hc_permit.
__attribute__((noinline)) uint32_t hc_gate(uint32_t steps, uint32_t ids,
                                           GLOBAL hc_counter *counter) {
  bool filters = steps & HC_GATE_FILTERS;
  bool is_chosen = !filters || passes_filters(ids);
  if (steps & HC_GATE_TAKES_ONE_LANE || (filters && SETTINGS->only == HC_ONLY_WAVE)) {
    sync_lanes();
    is_chosen &= count_lanes_below(lanes_where(is_chosen)) == 0;
  }
  if (is_chosen && steps & HC_GATE_COUNTS && SETTINGS->limit)
    return draw_permit(counter);
  return is_chosen ? HC_PERMIT_LINE : HC_PERMIT_NONE;
}

// The lanes meet here, so none waits for a permit that a lane of its own wave has yet to end.
static inline void end_permit(GLOBAL hc_counter *counter, bool ends) {
  sync_lanes();
  if (ends)
    count_up(&counter->done);
  sync_lanes();
}

// Waits for those of the first `count` permits that have been drawn. A wave that drew one may have
// been killed in an earlier launch, so after about a minute they count as done.
static inline void await_permits(GLOBAL hc_counter *counter, uint32_t count) {
  enum { MOST_NAPS = 1 << 24 };
  uint32_t drawn = read_count(&counter->drawn);
  count = drawn < count ? drawn : count;
  for (uint32_t naps = 0; read_count(&counter->done) < count; ++naps) {
    if (naps == MOST_NAPS)
      __scoped_atomic_store_n(&counter->done, count, __ATOMIC_RELAXED, __MEMORY_SCOPE_DEVICE);
    nap();
  }
}

// The notice comes after all the lines.
__attribute__((noinline)) void hc_end_line(uint32_t permit, GLOBAL hc_counter *counter) {
  if (!SETTINGS->limit)
    return;
  end_permit(counter, permit == HC_PERMIT_LINE);
  if (permit == HC_PERMIT_NOTICE)
    await_permits(counter, SETTINGS->limit);
}

// A lane that ran ahead to a trap would end every wave, those that have the lines too.
__attribute__((noinline)) void hc_end_notice(uint32_t permit, GLOBAL hc_counter *counter) {
  if (!SETTINGS->limit)
    return;
  end_permit(counter, permit == HC_PERMIT_NOTICE);
  await_permits(counter, SETTINGS->limit + 1);
}
