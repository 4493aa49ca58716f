// The __ockl_get_* functions behind HIP's threadIdx, blockIdx, blockDim and gridDim. Past the
// third dimension an id is 0 and a size is 1.
#include "device/grid.h"

enum { DIMENSIONS = 3, IMPLICIT_V4_GLOBAL_OFFSET = 0 };

uint64_t hc_get_local_id(uint32_t dimension) {
  return dimension < DIMENSIONS ? local_id(dimension) : 0;
}

uint64_t hc_get_group_id(uint32_t dimension) {
  return dimension < DIMENSIONS ? group_id(dimension) : 0;
}

uint64_t hc_get_local_size(uint32_t dimension) {
  if (dimension >= DIMENSIONS)
    return 1;
  uint32_t full = full_size(dimension);
  if (!is_v4())
    return group_id(dimension) < full_groups(dimension) ? full : partial_size(dimension);
  uint32_t rest = v4_grid_size(dimension) - group_id(dimension) * full;
  return rest < full ? rest : full;
}

uint64_t hc_get_num_groups(uint32_t dimension) {
  return dimension < DIMENSIONS ? group_count(dimension) : 1;
}

uint64_t hc_get_global_id(uint32_t dimension) {
  if (dimension >= DIMENSIONS)
    return 0;
  const CONSTANT uint64_t *offsets =
      implicit_argument(is_v4() ? IMPLICIT_V4_GLOBAL_OFFSET : HC_IMPLICIT_V5_GLOBAL_OFFSET);
  return PICK(offsets, dimension) +
         (group_id(dimension) * full_size(dimension) + local_id(dimension));
}

uint64_t hc_get_global_size(uint32_t dimension) {
  if (dimension >= DIMENSIONS)
    return 1;
  if (is_v4())
    return v4_grid_size(dimension);
  return full_groups(dimension) * full_size(dimension) + partial_size(dimension);
}
