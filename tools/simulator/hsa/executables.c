// Code objects, loaded by the simulator, and their symbols.
#include "simulator/hsa/library.h"

#include <elf.h>
#include <stdlib.h>
#include <sys/queue.h>

// The fields of a kernel descriptor that HIP asks about.
typedef struct kernel_descriptor {
  uint32_t group_segment_size;
  uint32_t private_segment_size;
  uint32_t kernarg_size;
  uint8_t unused[44];
  uint16_t code_properties;
} kernel_descriptor;

enum { USES_DYNAMIC_STACK = 1 << 11 };

typedef struct symbol {
  const char *name;
  hsa_agent_t agent;
  sim_range range;
  bool kernel;
} symbol;

// HIP loads one code object into each.
typedef struct executable {
  sim_image *image;
  symbol *symbols;
  size_t symbol_count;
  LIST_ENTRY(executable) link;
} executable;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LIST_HEAD(, executable) loaded;

static executable *executable_of(hsa_executable_t handle) { return (executable *)handle.handle; }

hsa_status_t
hsa_code_object_reader_create_from_memory(const void *code_object, size_t size,
                                          hsa_code_object_reader_t *code_object_reader) {
  sim_range *bytes = new_record(sizeof *bytes);
  *bytes = (sim_range){(uintptr_t)code_object, size};
  code_object_reader->handle = (uintptr_t)bytes;
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_code_object_reader_destroy(hsa_code_object_reader_t code_object_reader) {
  free((sim_range *)code_object_reader.handle);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t
hsa_executable_create_alt(hsa_profile_t profile,
                          hsa_default_float_rounding_mode_t default_float_rounding_mode,
                          const char *options, hsa_executable_t *executable) {
  executable->handle = (uintptr_t)new_record(sizeof(struct executable));
  return HSA_STATUS_SUCCESS;
}

// AMD's loader, too, skips local symbols.
static void list_symbols(executable *self, hsa_agent_t agent) {
  const co_object *object = sim_image_object(self->image);
  sim_range extent = sim_image_extent(self->image);
  self->symbols = new_record(object->symbol_count * sizeof *self->symbols);
  for (size_t i = 0; i < object->symbol_count; ++i) {
    const co_symbol *from = &object->symbols[i];
    if (from->type != STT_OBJECT || from->binding == STB_LOCAL || !from->defined ||
        from->value > extent.size || from->size > extent.size - from->value)
      continue;
    const char *suffix = strrchr(from->name, '.');
    self->symbols[self->symbol_count++] = (symbol){
        .name = from->name,
        .agent = agent,
        .range = {extent.address + from->value, from->size},
        .kernel = suffix && strcmp(suffix, ".kd") == 0 && from->size >= sizeof(kernel_descriptor)};
  }
}

hsa_status_t hsa_executable_load_agent_code_object(hsa_executable_t executable, hsa_agent_t agent,
                                                   hsa_code_object_reader_t code_object_reader,
                                                   const char *options,
                                                   hsa_loaded_code_object_t *loaded_code_object) {
  struct executable *self = executable_of(executable);
  const sim_range *bytes = (const sim_range *)code_object_reader.handle;
  sim_error error = {.text = "the executable already has one"};
  sim_image *image =
      self->image ? NULL : sim_image_load((const void *)bytes->address, bytes->size, &error);
  if (!image) {
    report_error("cannot load a code object: %s", error.text);
    return HSA_STATUS_ERROR_INVALID_CODE_OBJECT;
  }
  self->image = image;
  list_symbols(self, agent);
  // A kernel of another code object may be given the address of a variable in this one.
  region_add((sim_region){.range = sim_image_extent(image)}, 0, agent.handle);
  pthread_mutex_lock(&lock);
  LIST_INSERT_HEAD(&loaded, self, link);
  pthread_mutex_unlock(&lock);
  if (loaded_code_object)
    loaded_code_object->handle = executable.handle;
  return HSA_STATUS_SUCCESS;
}

// Loading has already relocated the image.
hsa_status_t hsa_executable_freeze(hsa_executable_t executable, const char *options) {
  THROUGH_WRAPPER(hsa_executable_freeze, executable, options);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_executable_destroy(hsa_executable_t executable) {
  THROUGH_WRAPPER(hsa_executable_destroy, executable);
  struct executable *self = executable_of(executable);
  if (self->image) {
    pthread_mutex_lock(&lock);
    LIST_REMOVE(self, link);
    pthread_mutex_unlock(&lock);
    region_remove(sim_image_extent(self->image).address);
    sim_image_free(self->image);
  }
  free(self->symbols);
  free(self);
  return HSA_STATUS_SUCCESS;
}

hsa_status_t hsa_executable_get_symbol_by_name(hsa_executable_t executable, const char *symbol_name,
                                               const hsa_agent_t *agent,
                                               hsa_executable_symbol_t *symbol) {
  struct executable *self = executable_of(executable);
  for (size_t i = 0; i < self->symbol_count; ++i)
    if (strcmp(self->symbols[i].name, symbol_name) == 0) {
      symbol->handle = (uintptr_t)&self->symbols[i];
      return HSA_STATUS_SUCCESS;
    }
  return HSA_STATUS_ERROR_INVALID_SYMBOL_NAME;
}

hsa_status_t hsa_executable_iterate_symbols(hsa_executable_t executable,
                                            hsa_status_t (*callback)(hsa_executable_t exec,
                                                                     hsa_executable_symbol_t symbol,
                                                                     void *data),
                                            void *data) {
  struct executable *self = executable_of(executable);
  hsa_status_t status = HSA_STATUS_SUCCESS;
  for (size_t i = 0; i < self->symbol_count && status == HSA_STATUS_SUCCESS; ++i)
    status = callback(executable, (hsa_executable_symbol_t){(uintptr_t)&self->symbols[i]}, data);
  return status;
}

static hsa_status_t describe_kernel(const kernel_descriptor *kernel,
                                    hsa_executable_symbol_info_t attribute, void *value) {
  switch (attribute) {
  case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_OBJECT: return ANSWER(uint64_t, (uintptr_t)kernel);
  case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_KERNARG_SEGMENT_SIZE:
    return ANSWER(uint32_t, kernel->kernarg_size);
  case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_GROUP_SEGMENT_SIZE:
    return ANSWER(uint32_t, kernel->group_segment_size);
  case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_PRIVATE_SEGMENT_SIZE:
    return ANSWER(uint32_t, kernel->private_segment_size);
  case HSA_EXECUTABLE_SYMBOL_INFO_KERNEL_DYNAMIC_CALLSTACK:
    return ANSWER(bool, kernel->code_properties &USES_DYNAMIC_STACK);
  default: return HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
}

hsa_status_t hsa_executable_symbol_get_info(hsa_executable_symbol_t executable_symbol,
                                            hsa_executable_symbol_info_t attribute, void *value) {
  const symbol *self = (const symbol *)executable_symbol.handle;
  switch (attribute) {
  case HSA_EXECUTABLE_SYMBOL_INFO_TYPE:
    return ANSWER(hsa_symbol_kind_t,
                  self->kernel ? HSA_SYMBOL_KIND_KERNEL : HSA_SYMBOL_KIND_VARIABLE);
  case HSA_EXECUTABLE_SYMBOL_INFO_NAME_LENGTH: return ANSWER(uint32_t, strlen(self->name));
  case HSA_EXECUTABLE_SYMBOL_INFO_NAME: return answer(value, self->name, strlen(self->name));
  case HSA_EXECUTABLE_SYMBOL_INFO_AGENT: return ANSWER(hsa_agent_t, self->agent.handle);
  case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_ADDRESS: return ANSWER(uint64_t, self->range.address);
  case HSA_EXECUTABLE_SYMBOL_INFO_VARIABLE_SIZE: return ANSWER(uint32_t, self->range.size);
  default:
    return self->kernel
               ? describe_kernel((const kernel_descriptor *)self->range.address, attribute, value)
               : HSA_STATUS_ERROR_INVALID_ARGUMENT;
  }
}

sim_image *executable_image(uint64_t address) {
  sim_image *found = NULL;
  pthread_mutex_lock(&lock);
  for (executable *self = LIST_FIRST(&loaded); self && !found; self = LIST_NEXT(self, link))
    if (range_holds(sim_image_extent(self->image), address))
      found = self->image;
  pthread_mutex_unlock(&lock);
  return found;
}
