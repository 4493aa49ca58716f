// Whatever co_read accepts must keep the promises of its header.
#include "codeobject/codeobject.h"

#include <stdlib.h>
#include <string.h>

static void require(bool condition) {
  if (!condition)
    abort();
}

static void require_inside(const uint8_t *part, uint64_t length, const uint8_t *data, size_t size) {
  require(part >= data && part <= data + size && length <= (uint64_t)(data + size - part));
}

static void check_kernel(const co_kernel *kernel, size_t size) {
  require(strlen(kernel->name) + strlen(kernel->symbol) < size);
  for (size_t i = 0; i < kernel->argument_count; ++i) {
    const co_argument *argument = &kernel->arguments[i];
    require(strlen(argument->name) + strlen(argument->value_kind) < size);
    require((uint64_t)argument->offset + argument->size <= kernel->kernarg_size);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  co_object object;
  co_error error = {""};
  if (!co_read(data, size, &object, &error)) {
    require(error.message[0] != '\0');
    return 0;
  }
  require(strlen(object.processor) + strlen(object.features) < strlen(object.target));
  for (size_t i = 0; i < object.segment_count; ++i)
    require_inside(object.segments[i].data, object.segments[i].file_size, data, size);
  for (size_t i = 0; i < object.section_count; ++i) {
    require(strlen(object.sections[i].name) < size);
    if (object.sections[i].data)
      require_inside(object.sections[i].data, object.sections[i].size, data, size);
  }
  for (size_t i = 0; i < object.symbol_count; ++i)
    require(strlen(object.symbols[i].name) < size);
  for (size_t i = 0; i < object.relocation_count; ++i)
    require(strlen(object.relocations[i].symbol.name) < size);
  for (size_t i = 0; i < object.kernel_count; ++i)
    check_kernel(&object.kernels[i], size);
  co_free(&object);
  return 0;
}
