// What `hcprintf exec` tells the HSA library, through the environment of the program that it starts.
#ifndef HCPRINTF_TOOLS_STANDIN_SETTINGS_H
#define HCPRINTF_TOOLS_STANDIN_SETTINGS_H

#include "simulator/gpus.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct standin_settings {
  const sim_gpu *gpu;
  uint64_t seed;
  uint64_t max_instructions; // For each launch; 0 means no limit.
  bool stats;
  bool atomics; // Whether the link between host and GPU has them.
} standin_settings;

bool standin_export_settings(const standin_settings *settings);
bool standin_import_settings(standin_settings *settings);

#endif
