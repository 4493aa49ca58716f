// What `hcprintf exec` tells the stand-in, through the environment of the program that it starts.
#ifndef HCPRINTF_TOOLS_STANDIN_SETTINGS_H
#define HCPRINTF_TOOLS_STANDIN_SETTINGS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct standin_gpu {
  const char *name;
  const char *features; // The rest of its target id.
  uint32_t wave_size;
} standin_gpu;

// The first is the default. Ends with a null name.
extern const standin_gpu standin_gpus[];
const standin_gpu *standin_find_gpu(const char *name);

typedef struct standin_settings {
  const standin_gpu *gpu;
  uint64_t seed;
  bool stats;
  bool atomics; // Whether the link between host and GPU has them.
} standin_settings;

bool standin_export_settings(const standin_settings *settings);
bool standin_import_settings(standin_settings *settings);

#endif
