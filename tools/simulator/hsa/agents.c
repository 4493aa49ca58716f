// The machine that HIP sees: one CPU, and small GPUs that are all alike.
#include "simulator/hsa/library.h"

#include <stdio.h>

// HIP makes a hostcall packet for each wave that can be resident, and on RDNA it counts compute
// units in pairs.
enum { COMPUTE_UNITS = 4, WAVES_PER_COMPUTE_UNIT = 32 };
_Static_assert(COMPUTE_UNITS / 2 * WAVES_PER_COMPUTE_UNIT >= SIM_DEFAULT_RESIDENT_WAVES,
               "every resident wave needs a packet");

enum { MAX_BLOCK_THREADS = 1024, NAME_BYTES = 64 };

// Attributes that are newer than HSA 5.2's headers.
enum {
  AGENT_INFO_MEMORY_AVAIL = 0xa015,
  AGENT_INFO_TIMESTAMP_FREQUENCY = 0xa016,
  AGENT_INFO_UCODE_VERSION = 0xa108,
  AGENT_INFO_SDMA_UCODE_VERSION = 0xa109,
  AGENT_INFO_NUM_SDMA_ENG = 0xa10a,
  AGENT_INFO_NUM_XCC = 0xa111,
  AGENT_INFO_MEMORY_PROPERTIES = 0xa114,
};

hsa_status_t hsa_iterate_agents(hsa_status_t (*callback)(hsa_agent_t agent, void *data),
                                void *data) {
  hsa_status_t status = settings.gpu ? HSA_STATUS_SUCCESS : HSA_STATUS_ERROR_NOT_INITIALIZED;
  for (uint64_t i = 0; i <= settings.devices && status == HSA_STATUS_SUCCESS; ++i)
    status = callback((hsa_agent_t){AGENT_CPU + i}, data);
  return status;
}

static hsa_status_t answer_text(void *value, const char *text) {
  return answer(value, text, strlen(text) + 1);
}

static hsa_status_t describe_gpu(int attribute, void *value) {
  typedef uint16_t block_extent[3];
  typedef uint32_t cache_sizes[4];
  typedef uint8_t extension_bits[128];
  switch (attribute) {
  case HSA_AGENT_INFO_NAME: return answer_text(value, settings.gpu->name);
  case HSA_AMD_AGENT_INFO_PRODUCT_NAME: return answer_text(value, "hcprintf simulator");
  case HSA_AMD_AGENT_INFO_UUID: return answer_text(value, "GPU-0000000000000001");
  case HSA_AGENT_INFO_PROFILE: return ANSWER(hsa_profile_t, HSA_PROFILE_BASE);
  case HSA_AGENT_INFO_VERSION_MAJOR:
  case HSA_AGENT_INFO_VERSION_MINOR: return ANSWER(uint16_t, 1);
  case HSA_AGENT_INFO_WAVEFRONT_SIZE: return ANSWER(uint32_t, settings.gpu->wave_size);
  case HSA_AGENT_INFO_WORKGROUP_MAX_SIZE: return ANSWER(uint32_t, MAX_BLOCK_THREADS);
  case HSA_AGENT_INFO_WORKGROUP_MAX_DIM:
    return ANSWER(block_extent, MAX_BLOCK_THREADS, MAX_BLOCK_THREADS, MAX_BLOCK_THREADS);
  case HSA_AGENT_INFO_QUEUE_MAX_SIZE: return ANSWER(uint32_t, 4096);
  case HSA_AGENT_INFO_CACHE_SIZE: return ANSWER(cache_sizes, 16 << 10, 1 << 20);
  case HSA_AGENT_INFO_EXTENSIONS: return ANSWER(extension_bits, 0);
  case HSA_AMD_AGENT_INFO_CACHELINE_SIZE: return ANSWER(uint32_t, 64);
  case HSA_AMD_AGENT_INFO_COMPUTE_UNIT_COUNT:
  case HSA_AMD_AGENT_INFO_COOPERATIVE_COMPUTE_UNIT_COUNT: return ANSWER(uint32_t, COMPUTE_UNITS);
  case HSA_AMD_AGENT_INFO_MAX_WAVES_PER_CU: return ANSWER(uint32_t, WAVES_PER_COMPUTE_UNIT);
  case HSA_AMD_AGENT_INFO_NUM_SIMDS_PER_CU: return ANSWER(uint32_t, 4);
  case HSA_AMD_AGENT_INFO_MEMORY_WIDTH: return ANSWER(uint32_t, 64);
  case HSA_AMD_AGENT_INFO_MAX_CLOCK_FREQUENCY:
  case HSA_AMD_AGENT_INFO_MEMORY_MAX_FREQUENCY: return ANSWER(uint32_t, 1000);
  case HSA_AMD_AGENT_INFO_HDP_FLUSH: return ANSWER(hsa_amd_hdp_flush_t, NULL, NULL);
  case HSA_AMD_AGENT_INFO_COOPERATIVE_QUEUES:
  case HSA_AMD_AGENT_INFO_SVM_DIRECT_HOST_ACCESS: return ANSWER(bool, false);
  case AGENT_INFO_MEMORY_AVAIL: return ANSWER(uint64_t, POOL_BYTES);
  case AGENT_INFO_TIMESTAMP_FREQUENCY: return ANSWER(uint64_t, TICKS_PER_SECOND);
  case AGENT_INFO_MEMORY_PROPERTIES: return ANSWER(uint64_t, 0);
  case AGENT_INFO_NUM_SDMA_ENG: return ANSWER(uint32_t, COPY_ENGINES);
  case AGENT_INFO_NUM_XCC:
  case HSA_AMD_AGENT_INFO_NUM_SHADER_ENGINES:
  case HSA_AMD_AGENT_INFO_NUM_SHADER_ARRAYS_PER_SE: return ANSWER(uint32_t, 1);
  case AGENT_INFO_UCODE_VERSION:
  case AGENT_INFO_SDMA_UCODE_VERSION:
  case HSA_AMD_AGENT_INFO_ASIC_REVISION:
  case HSA_AMD_AGENT_INFO_BDFID:
  case HSA_AMD_AGENT_INFO_CHIP_ID:
  case HSA_AMD_AGENT_INFO_DOMAIN:
  case HSA_AMD_AGENT_INFO_DRIVER_NODE_ID: return ANSWER(uint32_t, 0);
  default: return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
}

hsa_status_t hsa_agent_get_info(hsa_agent_t agent, hsa_agent_info_t attribute, void *value) {
  bool gpu = agent.handle != AGENT_CPU;
  if (attribute == HSA_AGENT_INFO_DEVICE)
    return ANSWER(hsa_device_type_t, gpu ? HSA_DEVICE_TYPE_GPU : HSA_DEVICE_TYPE_CPU);
  return gpu ? describe_gpu(attribute, value) : HSA_STATUS_ERROR_INVALID_ARGUMENT;
}

hsa_status_t hsa_agent_iterate_isas(hsa_agent_t agent,
                                    hsa_status_t (*callback)(hsa_isa_t isa, void *data),
                                    void *data) {
  return agent.handle != AGENT_CPU ? callback((hsa_isa_t){AGENT_GPU}, data) : HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_isa_get_info_alt(hsa_isa_t isa, hsa_isa_info_t attribute, void *value) {
  note_gpu_named();
  char name[NAME_BYTES];
  snprintf(name, sizeof name, "amdgcn-amd-amdhsa--%s%s", settings.gpu->name,
           settings.gpu->features);
  switch (attribute) {
  case HSA_ISA_INFO_NAME_LENGTH: return ANSWER(uint32_t, strlen(name) + 1);
  case HSA_ISA_INFO_NAME: return answer_text(value, name);
  default: return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
}
