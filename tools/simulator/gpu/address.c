// Finds the host's bytes for a device address, and ends the run at a wild one.
#include "simulator/gpu/state.h"

#include <inttypes.h>

bool sim_find_region(run *self, uint64_t address, sim_region *region) {
  *region =
      (sim_region){.range = {(uintptr_t)&self->packet, sizeof self->packet}, .read_only = true};
  return range_holds(region->range, address) || sim_image_region(self->image, address, region) ||
         (self->host->find_region(self->host->context, address, region) &&
          range_holds(region->range, address));
}

static const sim_region *remembered_region(run *self, uint64_t address) {
  for (unsigned i = 0; i < COUNT_OF(self->regions); ++i) {
    unsigned slot = (self->last_region + i) % COUNT_OF(self->regions);
    if (range_holds(self->regions[slot].range, address))
      return &self->regions[self->last_region = slot];
  }
  sim_region found;
  if (!sim_find_region(self, address, &found))
    return NULL;
  self->last_region = self->next_region++ % COUNT_OF(self->regions);
  self->regions[self->last_region] = found;
  return &self->regions[self->last_region];
}

static const char *verb(access_mode mode) { return mode == ACCESS_WRITE ? "writes" : "reads"; }

static location locate_global(wave *self, unsigned lane, uint64_t address, unsigned size,
                              access_mode mode) {
  const sim_region *region = remembered_region(self->run, address);
  if (!region)
    sim_fail(self, SIM_FAULT, "lane %u %s %u bytes at the wild address 0x%" PRIx64, lane,
             verb(mode), size, address);
  uint64_t offset = address - region->range.address, available = region->range.size - offset;
  if (size > available && mode != ACCESS_WIDENED_READ)
    sim_fail(self, SIM_FAULT,
             "lane %u %s %u bytes at offset %" PRIu64 " of an allocation of %" PRIu64 " bytes",
             lane, verb(mode), size, offset, region->range.size);
  if (mode == ACCESS_WRITE && region->read_only)
    sim_fail(self, SIM_FAULT, "lane %u writes to read-only memory at 0x%" PRIx64, lane, address);
  return (location){.bytes = (uint8_t *)address,
                    .size = size < available ? size : (unsigned)available,
                    .global = true,
                    .shared = region->shared};
}

static address_space space_of_flat(wave *self, uint64_t address) {
  if (address >> 32 != PRIVATE_APERTURE)
    return address >> 32 == SHARED_APERTURE ? SPACE_LDS : SPACE_GLOBAL;
  if (!self->run->image->processor->architected_scratch &&
      scalar_pair(self, REG_FLAT_SCRATCH) != SCRATCH_BASE)
    sim_fail(self, SIM_FAULT, "a flat access to scratch, but the kernel has not set FLAT_SCRATCH");
  return SPACE_SCRATCH;
}

location sim_locate(wave *self, unsigned lane, address_space space, uint64_t address, unsigned size,
                    access_mode mode) {
  if (space == SPACE_FLAT)
    space = space_of_flat(self, address);
  if (space == SPACE_GLOBAL)
    return locate_global(self, lane, address, size, mode);
  bool lds = space == SPACE_LDS;
  uint64_t offset = (uint32_t)address;
  uint32_t limit = lds ? self->run->packet.group_size : self->run->packet.private_size;
  if (offset + size > limit)
    sim_fail(self, SIM_FAULT, "lane %u %s %u bytes at offset %" PRIu64 " of %u bytes of %s", lane,
             verb(mode), size, offset, limit, lds ? "LDS" : "scratch");
  uint8_t *start = lds ? self->group->lds : self->scratch + (size_t)lane * limit;
  return (location){.bytes = start + offset, .size = size, .private = !lds};
}
