// The addresses that a kernel may use: what HSA allocated, and what the program pinned.
#include "simulator/hsa/library.h"

#include <search.h>
#include <stdlib.h>
#include <sys/queue.h>

typedef struct allocation {
  sim_range reach; // With the margins. First, so that the tree can compare either.
  sim_region region;
  uint64_t owner;
} allocation;

typedef struct pin {
  sim_region region;
  LIST_ENTRY(pin) link;
} pin;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static void *allocations;     // A search tree.
static LIST_HEAD(, pin) pins; // These may overlap, and are few.

// Ranges that overlap are equal.
static int compare_ranges(const void *left, const void *right) {
  sim_range a = *(const sim_range *)left, b = *(const sim_range *)right;
  if (a.address < b.address)
    return b.address - a.address < a.size ? 0 : -1;
  return a.address - b.address < b.size ? 0 : 1;
}

static allocation *find_allocation(uint64_t address) {
  allocation **node = tfind(&(sim_range){address, 1}, &allocations, compare_ranges);
  return node ? *node : NULL;
}

// Of several, the one that reaches furthest.
static const sim_region *find_pin(uint64_t address) {
  const sim_region *best = NULL;
  uint64_t end = address;
  for (const pin *entry = LIST_FIRST(&pins); entry; entry = LIST_NEXT(entry, link)) {
    sim_range range = entry->region.range;
    if (range.address <= address && range.address + range.size > end) {
      best = &entry->region;
      end = range.address + range.size;
    }
  }
  return best;
}

void region_add(sim_region region, uint64_t margin, uint64_t owner) {
  allocation *entry = new_record(sizeof *entry);
  *entry =
      (allocation){{region.range.address - margin, region.range.size + 2 * margin}, region, owner};
  pthread_mutex_lock(&lock);
  tsearch(entry, &allocations, compare_ranges);
  pthread_mutex_unlock(&lock);
}

void region_remove(uint64_t address) {
  pthread_mutex_lock(&lock);
  allocation *entry = find_allocation(address);
  if (entry)
    tdelete(entry, &allocations, compare_ranges);
  pthread_mutex_unlock(&lock);
  free(entry);
}

static hsa_amd_pointer_type_t look_up(uint64_t address, allocation *found) {
  pthread_mutex_lock(&lock);
  const allocation *allocated = find_allocation(address);
  const sim_region *pinned = allocated ? NULL : find_pin(address);
  *found = allocated ? *allocated
           : pinned  ? (allocation){pinned->range, *pinned, AGENT_CPU}
                     : (allocation){0};
  pthread_mutex_unlock(&lock);
  if (allocated)
    return HSA_EXT_POINTER_TYPE_HSA;
  return pinned ? HSA_EXT_POINTER_TYPE_LOCKED : HSA_EXT_POINTER_TYPE_UNKNOWN;
}

bool region_find(uint64_t address, sim_region *region) {
  allocation found;
  bool known = look_up(address, &found) != HSA_EXT_POINTER_TYPE_UNKNOWN;
  *region = found.region;
  return known;
}

// HIP never asks for the list of agents.
hsa_status_t hsa_amd_pointer_info(const void *ptr, hsa_amd_pointer_info_t *info,
                                  void *(*alloc)(size_t), uint32_t *num_agents_accessible,
                                  hsa_agent_t **accessible) {
  if (accessible)
    return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  allocation found;
  hsa_amd_pointer_type_t type = look_up((uintptr_t)ptr, &found);
  if (!range_holds(found.region.range, (uintptr_t)ptr)) {
    type = HSA_EXT_POINTER_TYPE_UNKNOWN;
    found = (allocation){0};
  }
  void *base = (void *)found.region.range.address;
  hsa_amd_pointer_info_t all = {.size = info->size < sizeof all ? info->size : sizeof all,
                                .type = type,
                                .agentBaseAddress = base,
                                .hostBaseAddress = base,
                                .sizeInBytes = found.region.range.size,
                                .agentOwner = {found.owner}};
  return answer(info, &all, all.size);
}

hsa_status_t hsa_amd_memory_lock_to_pool(void *host_ptr, size_t size, hsa_agent_t *agents,
                                         int num_agent, hsa_amd_memory_pool_t pool, uint32_t flags,
                                         void **agent_ptr) {
  pin *entry = new_record(sizeof *entry);
  entry->region = (sim_region){.range = {(uintptr_t)host_ptr, size}, .shared = true};
  pthread_mutex_lock(&lock);
  LIST_INSERT_HEAD(&pins, entry, link);
  pthread_mutex_unlock(&lock);
  *agent_ptr = host_ptr;
  return HSA_STATUS_SUCCESS;
}

// Of several pins at one address the shortest goes, so that the others stay covered.
hsa_status_t hsa_amd_memory_unlock(void *host_ptr) {
  pin *shortest = NULL;
  pthread_mutex_lock(&lock);
  for (pin *entry = LIST_FIRST(&pins); entry; entry = LIST_NEXT(entry, link))
    if (entry->region.range.address == (uintptr_t)host_ptr &&
        (!shortest || entry->region.range.size < shortest->region.range.size))
      shortest = entry;
  if (shortest)
    LIST_REMOVE(shortest, link);
  pthread_mutex_unlock(&lock);
  hsa_status_t status = shortest ? HSA_STATUS_SUCCESS : HSA_STATUS_ERROR_INVALID_ARGUMENT;
  free(shortest);
  return status;
}

// Host and simulator share one address space, with no caches between them.
hsa_status_t hsa_amd_agents_allow_access(uint32_t num_agents, const hsa_agent_t *agents,
                                         const uint32_t *flags, const void *ptr) {
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_amd_coherency_set_type(hsa_agent_t agent, hsa_amd_coherency_type_t type) {
  return HSA_STATUS_SUCCESS;
}
