// What HIP imports but this library lacks. HIP 6 binds every import as it loads, so each must exist.
#include "simulator/hsa/library.h"

// The label gives the symbol its name without repeating the prototype from AMD's headers.
#define REFUSE(name, report)                                                                       \
  hsa_status_t refuse_##name(void) __asm__(#name);                                                 \
  hsa_status_t refuse_##name(void) {                                                               \
    if (report)                                                                                    \
      report_error("the simulator's HSA library does not have " #name);                            \
    return HSA_STATUS_ERROR;                                                                       \
  }

#define OPTIONAL(name) REFUSE(name, false)
#define MISSING(name) REFUSE(name, true)

// HIP asks for this unprompted and does without.
OPTIONAL(hsa_system_get_major_extension_table)

MISSING(hsa_agent_extension_supported)
MISSING(hsa_amd_image_create)
MISSING(hsa_amd_interop_map_buffer)
MISSING(hsa_amd_interop_unmap_buffer)
MISSING(hsa_amd_ipc_memory_attach)
MISSING(hsa_amd_ipc_memory_create)
MISSING(hsa_amd_ipc_memory_detach)
MISSING(hsa_amd_queue_cu_set_mask)
MISSING(hsa_amd_svm_attributes_get)
MISSING(hsa_amd_svm_attributes_set)
MISSING(hsa_amd_svm_prefetch_async)
MISSING(hsa_amd_vmem_address_free)
MISSING(hsa_amd_vmem_address_reserve)
MISSING(hsa_amd_vmem_export_shareable_handle)
MISSING(hsa_amd_vmem_get_access)
MISSING(hsa_amd_vmem_handle_create)
MISSING(hsa_amd_vmem_handle_release)
MISSING(hsa_amd_vmem_import_shareable_handle)
MISSING(hsa_amd_vmem_map)
MISSING(hsa_amd_vmem_set_access)
MISSING(hsa_amd_vmem_unmap)
MISSING(hsa_executable_agent_global_variable_define)
MISSING(hsa_ext_image_create)
MISSING(hsa_ext_image_create_with_layout)
MISSING(hsa_ext_image_data_get_info)
MISSING(hsa_ext_image_destroy)
MISSING(hsa_ext_image_export)
MISSING(hsa_ext_image_import)
MISSING(hsa_ext_sampler_create)
MISSING(hsa_ext_sampler_destroy)
MISSING(hsa_memory_deregister)
MISSING(hsa_memory_register)
MISSING(hsa_system_extension_supported)
