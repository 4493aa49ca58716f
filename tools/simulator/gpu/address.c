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
    unsigned at = (self->last_region + i) % COUNT_OF(self->regions);
    if (range_holds(self->regions[at].range, address))
      return &self->regions[self->last_region = at];
  }
  sim_region found;
  if (!sim_find_region(self, address, &found))
    return NULL;
  self->last_region = self->next_region++ % COUNT_OF(self->regions);
  self->regions[self->last_region] = found;
  return &self->regions[self->last_region];
}

static const char *verb(access_mode mode) { return mode == ACCESS_WRITE ? "writes" : "reads"; }

// The host gives the allocation nearest to an address that is just outside one.
_Noreturn static void fail_outside(wave *self, unsigned lane, uint64_t address, unsigned size,
                                   access_mode mode) {
  const sim_host *host = self->run->host;
  sim_region near;
  if (!sim_find_region(self->run, address, &near) &&
      !host->find_region(host->context, address, &near)) {
    self->run->error->wild_address = address;
    sim_fail(self, SIM_FAULT, "lane %u %s %u bytes at the wild address 0x%" PRIx64, lane,
             verb(mode), size, address);
  }
  int64_t offset = (int64_t)(address - near.range.address);
  uint64_t excess = offset < 0 ? -(uint64_t)offset : (uint64_t)offset + size - near.range.size;
  sim_fail(self, SIM_FAULT,
           "lane %u %s %u bytes at offset %" PRId64 ", reaching %" PRIu64
           " byte%s %s of the allocation of %" PRIu64 " bytes at 0x%" PRIx64 "%s%s%s",
           lane, verb(mode), size, offset, excess, excess == 1 ? "" : "s",
           offset < 0 ? "before the start" : "past the end", near.range.size, near.range.address,
           near.name ? " (" : "", near.name ? near.name : "", near.name ? ")" : "");
}

static location locate_global(wave *self, unsigned lane, uint64_t address, unsigned size,
                              access_mode mode) {
  const sim_region *region = remembered_region(self->run, address);
  uint64_t available = region ? region->range.address + region->range.size - address : 0;
  if (!region || (size > available && mode != ACCESS_WIDENED_READ))
    fail_outside(self, lane, address, size, mode);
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
  if (!self->run->image->gpu->architected_scratch &&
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
