// Finds the AMDGPU code objects in a file: a bare code object, a Clang offload bundle (compressed
// or not), or a host executable, library or object that embeds bundles.
#ifndef HCPRINTF_TOOLS_BUNDLE_H
#define HCPRINTF_TOOLS_BUNDLE_H

#include "codeobject/codeobject.h"

enum { CO_MAX_UNPACKED_MIB = 1024 };

// Valid until the visitor returns. The bytes are not checked: pass them to co_read.
typedef struct co_entry {
  const uint8_t *image;
  size_t size;
  unsigned bundle; // Counts from 1; 0 for a bare code object.
  const char *id;  // "hipv4-amdgcn-amd-amdhsa--gfx90a"; empty for a bare code object.
} co_entry;

typedef void (*co_visitor)(const co_entry *entry, void *context);

// Visits each code object in file order. Finding none is a failure. A failure may follow visits.
bool co_for_each(const void *file, size_t size, co_visitor visit, void *context, co_error *error);

#endif
