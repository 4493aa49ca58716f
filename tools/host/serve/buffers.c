// Makes a device's buffer, and tells each code object where it is.
//
// The packets are in the host's memory, where both sides only load and store. The bitmap needs
// atomics, so it is in the device's own, and with it the layout, which only waves read.
#include "host/serve/serve.h"

#include <pthread.h>
#include <stdlib.h>

// One thread serves them all, so more would print no sooner. The other waves wait for a packet.
enum { PACKETS_A_COMPUTE_UNIT = 4, MAX_PACKETS = 2048 };

typedef struct device_part {
  hc_phase_buffer layout;
  _Alignas(256) uint32_t occupied[MAX_PACKETS / 32]; // Not in a cache line of the layout's.
} device_part;

typedef struct pool_search {
  uint32_t grain;
  hsa_amd_memory_pool_t found;
} pool_search;

static hsa_status_t match_pool(hsa_amd_memory_pool_t pool, void *context) {
  pool_search *search = context;
  hsa_amd_segment_t segment = HSA_AMD_SEGMENT_GROUP;
  uint32_t flags = 0;
  hsa()->amd_memory_pool_get_info(pool, HSA_AMD_MEMORY_POOL_INFO_SEGMENT, &segment);
  hsa()->amd_memory_pool_get_info(pool, HSA_AMD_MEMORY_POOL_INFO_GLOBAL_FLAGS, &flags);
  search->found = pool;
  return segment == HSA_AMD_SEGMENT_GLOBAL && flags & search->grain ? HSA_STATUS_INFO_BREAK
                                                                    : HSA_STATUS_SUCCESS;
}

static hsa_status_t match_cpu_pool(hsa_agent_t agent, void *search) {
  hsa_device_type_t type = HSA_DEVICE_TYPE_GPU;
  hsa()->agent_get_info(agent, HSA_AGENT_INFO_DEVICE, &type);
  return type == HSA_DEVICE_TYPE_CPU
             ? hsa()->amd_agent_iterate_memory_pools(agent, match_pool, search)
             : HSA_STATUS_SUCCESS;
}

// `searched` is the status of the search. NULL on failure.
static void *allocate(hsa_status_t searched, const pool_search *search, size_t size) {
  void *memory = NULL;
  if (searched == HSA_STATUS_INFO_BREAK)
    hsa()->amd_memory_pool_allocate(search->found, size, 0, &memory);
  return memory;
}

static uint32_t count_packets(hsa_agent_t agent) {
  uint32_t units = 1;
  // NOLINTNEXTLINE(clang-analyzer-optin.core.EnumCastOutOfRange): AMD extends the enum in this way.
  hsa()->agent_get_info(agent, (hsa_agent_info_t)HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT, &units);
  uint32_t count = units * PACKETS_A_COMPUTE_UNIT;
  return count && count < MAX_PACKETS ? count : MAX_PACKETS;
}

// This and the next two return NULL, or what failed.
static const char *make_packets(device_buffer *self) {
  uint32_t count = count_packets(self->agent);
  pool_search search = {.grain = HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_FINE_GRAINED};
  void *memory =
      allocate(hsa()->iterate_agents(match_cpu_pool, &search), &search, packets_size(count));
  if (!memory)
    return "HSA has no fine-grained host memory to give";
  self->packets = packets_init(memory, count);
  if (hsa()->amd_agents_allow_access(1, &self->agent, NULL, memory) != HSA_STATUS_SUCCESS)
    return "HSA does not let the GPU use host memory";
  return NULL;
}

static const char *make_layout(device_buffer *self) {
  pool_search search = {.grain = HSA_AMD_MEMORY_POOL_GLOBAL_FLAG_COARSE_GRAINED};
  self->layout = allocate(hsa()->amd_agent_iterate_memory_pools(self->agent, match_pool, &search),
                          &search, sizeof(device_part));
  if (!self->layout)
    return "HSA has no device memory to give";
  const packet_array *packets = &self->packets;
  device_part part = {
      .layout = {.device_phases = (uintptr_t)packets->device_phases,
                 .host_phases = (uintptr_t)packets->host_phases,
                 .occupied = (uintptr_t)self->layout + offsetof(device_part, occupied),
                 .headers = (uintptr_t)packets->headers,
                 .payloads = (uintptr_t)packets->payloads,
                 .packet_count = packets->count}};
  if (hsa()->memory_copy(self->layout, &part, sizeof part) != HSA_STATUS_SUCCESS)
    return "HSA cannot write to device memory";
  return NULL;
}

static const char *add_buffer(hsa_agent_t agent) {
  device_buffer *self = malloc(sizeof *self);
  if (!self)
    return "out of memory";
  *self = (device_buffer){.agent = agent};
  const char *failure = make_packets(self);
  if (!failure)
    failure = make_layout(self);
  if (!failure && listener_add(self))
    return NULL;
  hsa()->amd_memory_pool_free(self->packets.payloads);
  hsa()->amd_memory_pool_free(self->layout);
  free(self);
  return failure ? failure : "a thread cannot be started";
}

void serve_code_object(hsa_agent_t agent, void *variable) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  pthread_mutex_lock(&lock);
  const char *failure = listener_buffer(agent) ? NULL : add_buffer(agent);
  pthread_mutex_unlock(&lock);
  void *layout = listener_buffer(agent);
  if (!failure && hsa()->memory_copy(variable, &layout, sizeof layout) != HSA_STATUS_SUCCESS)
    failure = "HSA cannot write to its variable";
  if (failure)
    report("warning", "a code object that was built with host=own will print nothing: %s", failure);
}
