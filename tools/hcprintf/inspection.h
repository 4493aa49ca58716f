// What `hcprintf inspect` finds in a file, as the JSON document that docs/command.md describes.
#ifndef HCPRINTF_TOOLS_INSPECTION_H
#define HCPRINTF_TOOLS_INSPECTION_H

#include <jansson.h>

// The caller releases the result. An unreadable file is one of its "faults".
json_t *cli_inspection(const char *name, const void *file, size_t size);

#endif
