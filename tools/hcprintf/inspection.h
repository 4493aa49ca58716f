// What `hcprintf inspect` finds in a file, as the JSON document that docs/command.md describes.
#ifndef HCPRINTF_TOOLS_INSPECTION_H
#define HCPRINTF_TOOLS_INSPECTION_H

#include "codeobject/codeobject.h"

#include <jansson.h>

// The caller releases the result. An unreadable file is one of its "faults".
json_t *cli_inspection(const char *name, const void *file, size_t size);

// Adds to a code object's record what hcprintf left in it. Returns a fault, or NULL.
json_t *cli_inspect_prints(const co_object *object, json_t *record);

// A string that is safe in JSON and on a terminal, whatever bytes the file held.
__attribute__((format(printf, 1, 2))) json_t *cli_json_text(const char *format, ...);

#endif
