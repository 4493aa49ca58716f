// What the readers in this folder share.
#ifndef HCPRINTF_TOOLS_READER_H
#define HCPRINTF_TOOLS_READER_H

#include "codeobject/codeobject.h"

#include <elf.h>

typedef struct co_reader {
  const uint8_t *image;
  size_t size;
  Elf64_Ehdr header;
  co_object *object;
  co_error *error;
} co_reader;

// Sets the message and returns false.
__attribute__((format(printf, 2, 3))) bool co_fail(co_error *error, const char *format, ...);

// Whether `length` bytes at `offset` lie within `size` bytes.
static inline bool co_fits(uint64_t offset, uint64_t length, uint64_t size) {
  return offset <= size && length <= size - offset;
}

// Starts reading any little-endian ELF64 file. On success or failure, co_free ends it.
bool co_open(co_reader *reader, const void *image, size_t size, co_object *object, co_error *error);

// Zeroed memory that the object owns, or NULL with the error set.
void *co_allocate(co_reader *reader, size_t count, size_t size);

// The stages of co_read. The last three need the sections.
bool co_read_segments(co_reader *reader);
bool co_read_sections(co_reader *reader);
bool co_read_symbols(co_reader *reader);
bool co_read_relocations(co_reader *reader);
bool co_read_metadata(co_reader *reader);

#endif
