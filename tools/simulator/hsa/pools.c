// The kinds of memory, and the link between host and GPU.
#include "simulator/hsa/library.h"

#include <sys/mman.h>

enum { PAGE_BYTES = 4096, LARGE_PAGE_BYTES = 2 << 20 };

typedef struct pool {
  uint64_t owner;
  hsa_amd_segment_t segment;
  uint32_t flags;
} pool;

// Every GPU has those of the first.
static const pool pools[] = {
    {AGENT_CPU, HSA_AMD_SEGMENT_GLOBAL,
     HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED | HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_KERNARG_INIT},
    {AGENT_CPU, HSA_AMD_SEGMENT_GLOBAL, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED},
    {AGENT_GPU, HSA_AMD_SEGMENT_GLOBAL, HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED},
    {AGENT_GPU, HSA_AMD_SEGMENT_GROUP, 0},
};
enum { POOL_KINDS = sizeof pools / sizeof *pools };

static pool pool_of(hsa_amd_memory_pool_t handle) {
  pool self = pools[handle.handle % POOL_KINDS];
  self.owner = handle.handle / POOL_KINDS;
  return self;
}

static size_t size_of(pool self) {
  return self.segment == HSA_AMD_SEGMENT_GROUP ? (size_t)settings.gpu->lds_kib << 10 : POOL_BYTES;
}

hsa_status_t hsa_amd_agent_iterate_memory_pools(
    hsa_agent_t agent, hsa_status_t (*callback)(hsa_amd_memory_pool_t memory_pool, void *data),
    void *data) {
  bool is_gpu = agent.handle != AGENT_CPU;
  if (is_gpu)
    note_gpu_accepted();
  hsa_status_t status = HSA_STATUS_SUCCESS;
  for (size_t i = 0; i < POOL_KINDS && status == HSA_STATUS_SUCCESS; ++i)
    if ((pools[i].owner == AGENT_GPU) == is_gpu)
      status = callback((hsa_amd_memory_pool_t){agent.handle * POOL_KINDS + i}, data);
  return status;
}

hsa_status_t hsa_amd_memory_pool_get_info(hsa_amd_memory_pool_t memory_pool,
                                          hsa_amd_memory_pool_info_t attribute, void *value) {
  enum { POOL_INFO_RUNTIME_ALLOC_REC_GRANULE = 18 }; // Newer than HSA 5.2's headers.
  pool self = pool_of(memory_pool);
  switch ((int)attribute) {
  case HSA_AMD_MEMORY_POOL_INFO_SEGMENT: return ANSWER(hsa_amd_segment_t, self.segment);
  case HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS: return ANSWER(uint32_t, self.flags);
  case HSA_AMD_MEMORY_POOL_INFO_SIZE: return ANSWER(size_t, size_of(self));
  case HSA_AMD_MEMORY_POOL_INFO_RUNTIME_ALLOC_GRANULE:
  case POOL_INFO_RUNTIME_ALLOC_REC_GRANULE: return ANSWER(size_t, PAGE_BYTES);
  default: return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
}

// The CPU may not touch the GPU's memory, as on a card without a large BAR.
static hsa_amd_memory_pool_access_t access_of(hsa_agent_t agent, pool self) {
  if (agent.handle == self.owner)
    return HSA_AMD_MEMORY_POOL_ACCESS_ALLOWED_BY_DEFAULT;
  return agent.handle != AGENT_CPU ? HSA_AMD_MEMORY_POOL_ACCESS_DISALLOWED_BY_DEFAULT
                                   : HSA_AMD_MEMORY_POOL_ACCESS_NEVER_ALLOWED;
}

hsa_status_t hsa_amd_agent_memory_pool_get_info(hsa_agent_t agent,
                                                hsa_amd_memory_pool_t memory_pool,
                                                hsa_amd_agent_memory_pool_info_t attribute,
                                                void *value) {
  pool self = pool_of(memory_pool);
  switch (attribute) {
  case HSA_AMD_AGENT_MEMORY_POOL_INFO_ACCESS:
    return ANSWER(hsa_amd_memory_pool_access_t, access_of(agent, self));
  case HSA_AMD_AGENT_MEMORY_POOL_INFO_NUM_LINK_HOPS:
    return ANSWER(uint32_t, agent.handle != self.owner);
  case HSA_AMD_AGENT_MEMORY_POOL_INFO_LINK_INFO:
    return ANSWER(hsa_amd_memory_pool_link_info_t, .link_type = HSA_AMD_LINK_INFO_TYPE_PCIE,
                  .atomic_support_32bit = settings.atomics,
                  .atomic_support_64bit = settings.atomics, .numa_distance = 20);
  default: return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
}

static size_t round_up(size_t value, size_t step) { return (value + step - 1) / step * step; }

// A kernel may use just the bytes that were asked for. A page on either side belongs to nothing.
enum { MARGIN_BYTES = PAGE_BYTES };

static size_t mapped_bytes(size_t size) { return round_up(size, PAGE_BYTES) + 2 * MARGIN_BYTES; }

// As with the driver, a large block starts on a large page. Device malloc relies on that.
static char *map_block(size_t size) {
  size_t alignment = size >= LARGE_PAGE_BYTES ? LARGE_PAGE_BYTES : PAGE_BYTES;
  size_t kept = mapped_bytes(size);
  char *mapped = mmap(NULL, kept + alignment, PROT_READ | PROT_WRITE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (mapped == MAP_FAILED)
    return NULL;
  char *block = (char *)round_up((uintptr_t)mapped + MARGIN_BYTES, alignment);
  size_t skipped = block - MARGIN_BYTES - mapped;
  if (skipped)
    munmap(mapped, skipped);
  munmap(mapped + skipped + kept, alignment - skipped);
  return block;
}

hsa_status_t hsa_amd_memory_pool_allocate(hsa_amd_memory_pool_t memory_pool, size_t size,
                                          uint32_t flags, void **ptr) {
  pool self = pool_of(memory_pool);
  if (size == 0 || size > size_of(self))
    return HSA_STATUS_ERROR_INVALID_ALLOCATION;
  void *memory = map_block(size);
  if (!memory)
    return HSA_STATUS_ERROR_OUT_OF_RESOURCES;
  region_add((sim_region){.range = {(uintptr_t)memory, size},
                          .shared = self.flags & HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED},
             MARGIN_BYTES, self.owner);
  *ptr = memory;
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_memory_pool_free(void *ptr) {
  if (!ptr)
    return HSA_STATUS_SUCCESS;
  sim_region region;
  if (!region_find((uintptr_t)ptr, &region) || region.range.address != (uintptr_t)ptr)
    return HSA_STATUS_ERROR_INVALID_ALLOCATION;
  region_remove(region.range.address);
  munmap((char *)ptr - MARGIN_BYTES, mapped_bytes(region.range.size));
  return HSA_STATUS_SUCCESS;
}
