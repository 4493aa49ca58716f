// The ids and sizes of a launch. The last group of a dimension may be partial.
#ifndef HCPRINTF_DEVICE_GRID_H
#define HCPRINTF_DEVICE_GRID_H

#include "device/settings.h"

// Byte offsets in the AQL dispatch packet, which is all that code object v4 has.
enum { DISPATCH_GROUP_SIZE = 4, DISPATCH_GRID_SIZE = 12 };

// Fixed offsets, unlike an index, show the pass that the hostcall buffer is not read.
static inline uint64_t pick(uint32_t dimension, uint64_t x, uint64_t y, uint64_t z) {
  return dimension == 0 ? x : dimension == 1 ? y : z;
}
#define PICK(array, dimension) pick(dimension, (array)[0], (array)[1], (array)[2])

static inline bool is_v4(void) { return hc_setting_code_object() < 5; }

static inline const CONSTANT void *dispatch_field(uint32_t offset) {
  return (const CONSTANT char *)__builtin_amdgcn_dispatch_ptr() + offset;
}

static inline uint32_t local_id(uint32_t dimension) {
  if (dimension == 0)
    return __builtin_amdgcn_workitem_id_x();
  return dimension == 1 ? __builtin_amdgcn_workitem_id_y() : __builtin_amdgcn_workitem_id_z();
}

static inline uint32_t group_id(uint32_t dimension) {
  if (dimension == 0)
    return __builtin_amdgcn_workgroup_id_x();
  return dimension == 1 ? __builtin_amdgcn_workgroup_id_y() : __builtin_amdgcn_workgroup_id_z();
}

static inline uint32_t full_size(uint32_t dimension) {
  const CONSTANT uint16_t *sizes =
      is_v4() ? dispatch_field(DISPATCH_GROUP_SIZE) : implicit_argument(HC_IMPLICIT_V5_GROUP_SIZE);
  return PICK(sizes, dimension);
}

static inline uint32_t v4_grid_size(uint32_t dimension) {
  return ((const CONSTANT uint32_t *)dispatch_field(DISPATCH_GRID_SIZE))[dimension];
}

static inline uint32_t full_groups(uint32_t dimension) {
  if (is_v4())
    return v4_grid_size(dimension) / full_size(dimension);
  return PICK((const CONSTANT uint32_t *)implicit_argument(HC_IMPLICIT_V5_BLOCK_COUNT), dimension);
}

static inline uint32_t partial_size(uint32_t dimension) {
  if (is_v4())
    return v4_grid_size(dimension) % full_size(dimension);
  return PICK((const CONSTANT uint16_t *)implicit_argument(HC_IMPLICIT_V5_REMAINDER), dimension);
}

static inline uint32_t group_count(uint32_t dimension) {
  return full_groups(dimension) + (partial_size(dimension) != 0);
}

#endif
