#include "codeobject/reader.h"

#include <msgpack.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { OSABI_AMDGPU_HSA = 64, VERSION_OF_ABI_0 = 2, OLDEST_VERSION = 4, NEWEST_VERSION = 6 };

bool co_fail(co_error *error, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(error->message, sizeof error->message, format, arguments);
  va_end(arguments);
  return false;
}

void *co_allocate(co_reader *reader, size_t count, size_t size) {
  // Counts are bounded by the image's size, so the product cannot wrap.
  void *memory = msgpack_zone_malloc(reader->object->memory, count * size);
  if (!memory) {
    co_fail(reader->error, "out of memory");
    return NULL;
  }
  return memset(memory, 0, count * size);
}

static bool identify(co_reader *reader) {
  const Elf64_Ehdr *header = &reader->header;
  if (header->e_machine != EM_AMDGPU)
    return co_fail(reader->error, "not an AMDGPU code object: the ELF file is for machine %u",
                   header->e_machine);
  if (header->e_ident[EI_OSABI] != OSABI_AMDGPU_HSA)
    return co_fail(reader->error, "the code object is not for amdhsa: its OS ABI is %u",
                   header->e_ident[EI_OSABI]);
  unsigned version = VERSION_OF_ABI_0 + header->e_ident[EI_ABIVERSION];
  if (version < OLDEST_VERSION || version > NEWEST_VERSION)
    return co_fail(reader->error, "code object version %u is not supported, only %d to %d", version,
                   OLDEST_VERSION, NEWEST_VERSION);
  reader->object->version = version;
  reader->object->linked = header->e_type == ET_DYN;
  return true;
}

bool co_read(const void *image, size_t size, co_object *object, co_error *error) {
  co_reader reader;
  if (co_open(&reader, image, size, object, error) && identify(&reader) &&
      co_read_segments(&reader) && co_read_sections(&reader) && co_read_symbols(&reader) &&
      co_read_relocations(&reader) && co_read_metadata(&reader)) {
    object->image = image;
    object->size = size;
    return true;
  }
  co_free(object);
  return false;
}

void co_free(co_object *object) {
  msgpack_zone_free(object->memory);
  *object = (co_object){0};
}

const co_symbol *co_find_symbol(const co_object *object, const char *name) {
  for (size_t i = 0; i < object->symbol_count; ++i)
    if (strcmp(object->symbols[i].name, name) == 0)
      return &object->symbols[i];
  return NULL;
}

const co_section *co_find_section(const co_object *object, const char *name) {
  for (size_t i = 0; i < object->section_count; ++i)
    if (strcmp(object->sections[i].name, name) == 0)
      return &object->sections[i];
  return NULL;
}

const co_kernel *co_find_kernel(const co_object *object, const char *name) {
  for (size_t i = 0; i < object->kernel_count; ++i)
    if (strcmp(object->kernels[i].name, name) == 0)
      return &object->kernels[i];
  return NULL;
}

const co_argument *co_find_argument(const co_kernel *kernel, const char *value_kind) {
  for (size_t i = 0; i < kernel->argument_count; ++i)
    if (strcmp(kernel->arguments[i].value_kind, value_kind) == 0)
      return &kernel->arguments[i];
  return NULL;
}

const uint8_t *co_symbol_bytes(const co_object *object, const co_symbol *symbol) {
  if (symbol->section >= object->section_count)
    return NULL;
  const co_section *section = &object->sections[symbol->section];
  uint64_t offset = symbol->value - (object->linked ? section->address : 0);
  return section->data && co_fits(offset, symbol->size, section->size) ? section->data + offset
                                                                       : NULL;
}
