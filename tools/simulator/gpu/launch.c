// Reads the kernel descriptor, and starts waves in the state that the HSA ABI promises them.
#include "simulator/gpu/state.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
  MAX_GROUP_ITEMS = 1024,
  MAX_SCRATCH_BYTES = 256 * 1024,
  MAX_RESIDENT_WAVES = 65536,
  PRELOAD_HEADER_BYTES = 256, // What firmware that preloads arguments skips.
  KERNEL_DISPATCH_PACKET = 2,
};

// The bits of kernel_descriptor.properties.
enum {
  WANTS_SCRATCH_RESOURCE = 1 << 0,
  WANTS_DISPATCH = 1 << 1,
  WANTS_QUEUE = 1 << 2,
  WANTS_KERNARG = 1 << 3,
  WANTS_DISPATCH_ID = 1 << 4,
  WANTS_FLAT_SCRATCH = 1 << 5,
  WANTS_SCRATCH_SIZE = 1 << 6,
  IS_WAVE32 = 1 << 10,
  HAS_DYNAMIC_STACK = 1 << 11,
};

_Static_assert(sizeof(kernel_descriptor) == 64 && offsetof(dispatch_packet, queue) == 64, "ABI");

static unsigned field(uint32_t word, unsigned shift, unsigned bits) {
  return low_bits(word >> shift, bits);
}

static uint64_t at_least(uint64_t value, uint64_t least) { return value > least ? value : least; }

static void read_descriptor(run *self) {
  uint64_t address = self->dispatch->kernel_object;
  const co_kernel *kernel = sim_image_kernel(self->image, address);
  sim_range extent = self->image->extent;
  if (!kernel || !range_holds(extent, address) ||
      !range_holds(extent, address + sizeof self->descriptor - 1))
    sim_refuse(self, "no kernel has its descriptor at 0x%" PRIx64, address);
  self->kernel_name = kernel->name;
  const kernel_descriptor *descriptor =
      memcpy(&self->descriptor, (const void *)address, sizeof self->descriptor);
  const sim_gpu *gpu = self->image->gpu;
  self->lanes = gpu->generation >= 10 && descriptor->properties & IS_WAVE32 ? 32 : 64;
  bool one_file = gpu->agprs == SIM_AGPRS_AFTER_VGPRS;
  unsigned granule = one_file || self->lanes == 32 ? 8 : 4;
  unsigned total = (field(descriptor->rsrc1, 0, 6) + 1) * granule;
  self->vgprs = one_file ? (field(descriptor->rsrc3, 0, 6) + 1) * 4 : total;
  self->agprs = gpu->agprs == SIM_AGPRS_APART ? total : total - self->vgprs;
  if (self->vgprs > REG_ACCUMULATOR || self->agprs > VECTOR_REGISTERS - REG_ACCUMULATOR)
    sim_refuse(self, "corrupt: kernel %s has an impossible count of registers", kernel->name);
  if (field(descriptor->rsrc1, 12, 8) & MODE_ROUNDING)
    sim_refuse(self, "kernel %s has an unsupported rounding mode", kernel->name);
}

static void fill_packet(run *self) {
  const sim_dispatch *dispatch = self->dispatch;
  const kernel_descriptor *descriptor = &self->descriptor;
  uint64_t stack = descriptor->properties & HAS_DYNAMIC_STACK ? SIM_DYNAMIC_STACK_BYTES : 0;
  uint64_t scratch = at_least(dispatch->private_segment_size, descriptor->private_size + stack);
  uint64_t lds = at_least(dispatch->group_segment_size, descriptor->group_size);
  unsigned max_lds = self->image->gpu->lds_kib * 1024;
  if (scratch > MAX_SCRATCH_BYTES || lds > max_lds)
    sim_refuse(self, "kernel %s needs more than %d bytes of scratch a lane or %u bytes of LDS",
               self->kernel_name, MAX_SCRATCH_BYTES, max_lds);
  self->packet = (dispatch_packet){.header = KERNEL_DISPATCH_PACKET,
                                   .dimensions = dispatch->dimensions,
                                   .private_size = (scratch + 3) / 4 * 4,
                                   .group_size = lds,
                                   .kernel_object = dispatch->kernel_object,
                                   .kernarg_address = dispatch->kernarg_address};
  uint64_t items = 1;
  for (unsigned axis = 0; axis < 3; ++axis) {
    bool used = axis < dispatch->dimensions;
    self->packet.grid_size[axis] = used ? dispatch->grid_size[axis] : 1;
    items *= self->packet.workgroup_size[axis] = used ? dispatch->workgroup_size[axis] : 1;
    self->all_launched |= self->packet.grid_size[axis] == 0;
  }
  if (dispatch->dimensions < 1 || dispatch->dimensions > 3 || !items || items > MAX_GROUP_ITEMS)
    sim_refuse(self, "a workgroup must have 1 to 3 dimensions and 1 to %d work-items",
               MAX_GROUP_ITEMS);
}

static void *allocate(run *self, size_t zeroed, size_t garbage) {
  uint8_t *bytes = malloc(zeroed + garbage + sizeof(uint64_t));
  if (!bytes)
    sim_refuse(self, "out of memory");
  memset(bytes, 0, zeroed);
  // Far cheaper than a random number for each word, and as unlikely to look right.
  uint64_t word = sim_random(&self->random), stride = sim_random(&self->random) | 1;
  for (size_t at = 0; at < garbage; at += sizeof word, word += stride)
    memcpy(bytes + zeroed + at, &word, sizeof word);
  return bytes;
}

void sim_prepare(run *self) {
  read_descriptor(self);
  fill_packet(self);
  size_t lane_bytes = (self->vgprs + self->agprs) * sizeof(uint32_t) + self->packet.private_size;
  self->storage_size = self->lanes * lane_bytes;
  unsigned limit = self->dispatch->max_resident_waves;
  self->wave_limit = !limit                       ? SIM_DEFAULT_RESIDENT_WAVES
                     : limit > MAX_RESIDENT_WAVES ? MAX_RESIDENT_WAVES
                                                  : limit;
  sim_reserve_waves(self, at_least(self->wave_limit, MAX_GROUP_ITEMS / self->lanes));
}

static void preload_arguments(wave *self, uint32_t *regs) {
  run *owner = self->run;
  unsigned count = field(owner->descriptor.preload, 0, 7);
  uint64_t address = owner->packet.kernarg_address + 4 * field(owner->descriptor.preload, 7, 9);
  sim_region region;
  if (regs + count > self->s.regs + REG_VCC || !sim_find_region(owner, address, &region))
    sim_refuse(owner, "the arguments of kernel %s cannot be preloaded", owner->kernel_name);
  uint64_t available = region.range.address + region.range.size - address;
  memcpy(regs, (const void *)address, 4 * count < available ? 4 * count : available);
  self->s.pc += PRELOAD_HEADER_BYTES;
}

static void set_user_registers(wave *self) {
  const run *owner = self->run;
  const struct {
    unsigned wanted, count;
    uint64_t value;
  } inputs[] = {
      {WANTS_SCRATCH_RESOURCE, 4, SCRATCH_BASE},
      {WANTS_DISPATCH, 2, (uintptr_t)&owner->packet},
      {WANTS_QUEUE, 2, (uintptr_t)owner->packet.queue},
      {WANTS_KERNARG, 2, owner->packet.kernarg_address},
      {WANTS_DISPATCH_ID, 2, owner->dispatch->id},
      {WANTS_FLAT_SCRATCH, 2, SCRATCH_BASE},
      {WANTS_SCRATCH_SIZE, 1, owner->packet.private_size},
  };
  unsigned next = 0;
  for (size_t i = 0; i < COUNT_OF(inputs); ++i)
    if (owner->descriptor.properties & inputs[i].wanted) {
      write_scalar(self, &(operand){.reg = next, .count = inputs[i].count}, inputs[i].value);
      next += inputs[i].count;
    }
  if (field(owner->descriptor.preload, 0, 7))
    preload_arguments(self, &self->s.regs[next]);
}

static void set_system_registers(wave *self, unsigned index, unsigned wave_count) {
  const sim_gpu *gpu = self->run->image->gpu;
  const uint32_t *id = self->group->id;
  uint32_t rsrc2 = self->run->descriptor.rsrc2, *next = &self->s.regs[field(rsrc2, 1, 5)];
  if (gpu->generation >= 12) {
    self->s.regs[REG_TTMP + 7] = id[2] << 16 | (id[1] & 0xffff);
    self->s.regs[REG_TTMP + 8] = index << 25;
    self->s.regs[REG_TTMP + 9] = id[0];
    return;
  }
  for (unsigned axis = 0; axis < 3; ++axis)
    if (field(rsrc2, 7 + axis, 1))
      *next++ = id[axis];
  if (field(rsrc2, 10, 1))
    *next++ = (uint32_t)(index == 0) << 31 | wave_count;
  if (field(rsrc2, 0, 1) && !gpu->architected_scratch)
    *next = 0; // The wave's offset from SCRATCH_BASE.
}

static void set_work_items(wave *self, unsigned first, unsigned count) {
  const uint32_t *size = self->group->size;
  unsigned last_axis = field(self->run->descriptor.rsrc2, 11, 2);
  bool packed = self->run->image->gpu->packed_ids;
  for (unsigned lane = 0; lane < count; ++lane) {
    self->v[0][lane] = 0;
    for (unsigned axis = 0, rest = first + lane; axis < 3 && axis <= last_axis; ++axis) {
      if (packed)
        self->v[0][lane] |= rest % size[axis] << 10 * axis;
      else
        self->v[axis][lane] = rest % size[axis];
      rest /= size[axis];
    }
  }
  write_scalar(self, &(operand){.reg = REG_EXEC, .count = 2}, low_bits(UINT64_MAX, count));
}

static wave *create_wave(run *self, workgroup *group) {
  wave *fresh = allocate(self, sizeof *fresh, self->storage_size);
  scheduler *all = self->scheduler;
  fresh->index = all->wave_count++;
  all->waves[fresh->index] = fresh;
  ++self->resident_waves;
  fresh->run = self;
  fresh->group = group;
  ++group->live_waves;
  fresh->id = all->first_wave + all->stats.waves++;
  uint32_t *next = (uint32_t *)fresh->storage;
  for (unsigned i = 0; i < self->vgprs + self->agprs; ++i, next += self->lanes)
    fresh->v[i < self->vgprs ? i : i - self->vgprs + REG_ACCUMULATOR] = next;
  fresh->scratch = (uint8_t *)next;
  for (unsigned i = 0; i < SCALAR_REGISTERS; ++i)
    fresh->s.regs[i] = (uint32_t)sim_random(&self->random);
  fresh->s.regs[REG_SCC] &= 1;
  fresh->s.mode = field(self->descriptor.rsrc1, 12, 8);
  fresh->s.pc = self->packet.kernel_object + (uint64_t)self->descriptor.entry_offset;
  return fresh;
}

void sim_free_wave(wave *self) {
  --self->run->resident_waves;
  if (--self->group->live_waves == 0)
    free(self->group);
  free(self->watch.storage);
  free(self);
}

static void advance_group(run *self) {
  for (unsigned axis = 0; axis < 3; ++axis) {
    uint64_t start = (uint64_t)++self->next_group[axis] * self->packet.workgroup_size[axis];
    if (start < self->packet.grid_size[axis])
      return;
    self->next_group[axis] = 0;
  }
  self->all_launched = true;
}

static bool launch_group(run *self) {
  workgroup shape = {0};
  unsigned items = 1;
  for (unsigned axis = 0; axis < 3; ++axis) {
    uint32_t whole = self->packet.workgroup_size[axis];
    uint32_t left = self->packet.grid_size[axis] - self->next_group[axis] * whole;
    shape.id[axis] = self->next_group[axis];
    items *= shape.size[axis] = left < whole ? left : whole;
  }
  unsigned last = (items - 1) / self->lanes, count = last + 1;
  if (self->resident_waves && self->resident_waves + count > self->wave_limit)
    return false;
  workgroup *group = allocate(self, sizeof *group, self->packet.group_size);
  *group = shape;
  for (unsigned index = 0, first = 0; index <= last; ++index, first += self->lanes) {
    wave *fresh = create_wave(self, group);
    set_user_registers(fresh);
    set_system_registers(fresh, index, count);
    set_work_items(fresh, first, items - first < self->lanes ? items - first : self->lanes);
    if (!range_holds(self->image->code, fresh->s.pc) || fresh->s.pc % 4)
      sim_refuse(self, "corrupt: kernel %s starts outside the code", self->kernel_name);
    sim_schedule(fresh);
  }
  return true;
}

void sim_launch_groups(run *self) {
  while (!self->all_launched && launch_group(self))
    advance_group(self);
}
