// Reads an AMDGPU HSA code object (v4 to v6, linked or relocatable) from memory.
//
// Every offset and size is checked against the image, so callers may follow the pointers here
// without further checks. Addresses are the file's own and are not checked. No string is NULL.
#ifndef HCPRINTF_TOOLS_CODEOBJECT_H
#define HCPRINTF_TOOLS_CODEOBJECT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct co_error {
  char message[256]; // Names the cause, but not the file.
} co_error;

// A PT_LOAD segment. The bytes between file_size and memory_size are zero.
typedef struct co_segment {
  const uint8_t *data;
  uint64_t file_size;
  uint64_t memory_size; // At least file_size; address + memory_size does not wrap.
  uint64_t address;
  uint32_t flags; // PF_*
} co_segment;

typedef struct co_section {
  const char *name;
  const uint8_t *data; // NULL for SHT_NOBITS and SHT_NULL.
  uint64_t size;
  uint64_t address;
  uint64_t flags; // SHF_*
  uint32_t type;  // SHT_*
  uint32_t link;
} co_section;

typedef struct co_symbol {
  const char *name;
  uint64_t value;
  uint64_t size;
  uint16_t section; // An index, or SHN_*.
  uint8_t type;     // STT_*
  uint8_t binding;  // STB_*
  bool defined;
} co_symbol;

// A dynamic relocation.
typedef struct co_relocation {
  uint64_t address;
  int64_t addend;
  uint32_t type;    // R_AMDGPU_*
  co_symbol symbol; // With an empty name, and not defined, where there is none.
} co_relocation;

typedef struct co_argument {
  const char *name;       // Often empty.
  const char *value_kind; // Such as "by_value", "global_buffer" or "hidden_hostcall_buffer".
  uint32_t offset;        // offset + size is within the kernel's kernarg_size.
  uint32_t size;
  bool hidden;
} co_argument;

typedef struct co_kernel {
  const char *name;
  const char *symbol; // Of the kernel descriptor: "name.kd".
  co_argument *arguments;
  size_t argument_count;
  uint32_t kernarg_size;
  uint32_t sgpr_count;
  uint32_t vgpr_count;
  uint32_t agpr_count;
  uint32_t scratch_size; // Fixed private bytes for each lane.
  uint32_t lds_size;     // Fixed group bytes for each block.
  uint32_t wave_size;
  uint32_t max_workgroup_size;
  bool dynamic_stack;
} co_kernel;

typedef struct co_object {
  const void *image; // What co_read was given.
  size_t size;
  const char *target;    // "amdgcn-amd-amdhsa--gfx90a:xnack-"
  const char *processor; // "gfx90a"
  const char *features;  // "xnack-", "sramecc+:xnack-" or ""
  unsigned version;      // 4, 5 or 6
  bool linked; // A shared object, which a runtime can load, rather than a relocatable one.

  co_segment *segments;
  size_t segment_count;
  co_section *sections;
  size_t section_count;
  co_symbol *symbols; // From .symtab, or .dynsym if stripped; without the null symbol.
  size_t symbol_count;
  co_relocation *relocations;
  size_t relocation_count;
  co_kernel *kernels;
  size_t kernel_count;

  struct msgpack_zone *memory; // Owns the arrays and the metadata's strings.
} co_object;

// `image` needs no alignment and must outlive `object`. A failure leaves nothing to free.
bool co_read(const void *image, size_t size, co_object *object, co_error *error);
// It accepts a zeroed object too.
void co_free(co_object *object);

// These return NULL if there is none.
const co_symbol *co_find_symbol(const co_object *object, const char *name);
const co_section *co_find_section(const co_object *object, const char *name);
const co_kernel *co_find_kernel(const co_object *object, const char *name);
const co_argument *co_find_argument(const co_kernel *kernel, const char *value_kind);
// The `size` bytes that the file has for a symbol. They need not be aligned.
const uint8_t *co_symbol_bytes(const co_object *object, const co_symbol *symbol);

#endif
