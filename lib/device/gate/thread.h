// What the gate and the prefix read: the module's table, and the thread's coordinates.
//
// With control=fixed the table is a constant, so LLVM folds all that depends on it, and the rest is
// inlined. With control=launch the host writes it, and the functions marked noinline are shared.
#ifndef HCPRINTF_DEVICE_THREAD_H
#define HCPRINTF_DEVICE_THREAD_H

#include "device/gate/gate.h"
#include "device/grid.h"

extern const CONSTANT hc_table hc_own_table;

enum { ID_BITS = 10, ID_MASK = (1 << ID_BITS) - 1 };

static inline uint32_t packed_ids(void) {
  return local_id(0) | local_id(1) << ID_BITS | local_id(2) << 2 * ID_BITS;
}

// A shared function gets the ids as an argument. LLVM would pass them in v31, and so give every
// kernel that can print at least 32 VGPRs.
static inline uint32_t thread_id(uint32_t packed, uint32_t dimension) {
  return hc_setting_at_launch() ? packed >> ID_BITS * dimension & ID_MASK : local_id(dimension);
}

#endif
