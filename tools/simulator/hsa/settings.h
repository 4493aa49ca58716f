// What `hcprintf exec` tells the HSA library, through the environment of the program that it starts.
#ifndef HCPRINTF_SIM_HSA_SETTINGS_H
#define HCPRINTF_SIM_HSA_SETTINGS_H

#include "simulator/gpus.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct exec_settings {
  const sim_gpu *gpu;
  uint64_t devices;
  uint64_t seed;
  uint64_t max_instructions; // For each launch; 0 means no limit.
  bool stats;
  bool no_flush; // Standard output is left to the program, as on a GPU.
  bool atomics;  // Whether the link between host and GPU has them.
} exec_settings;

bool exec_export_settings(const exec_settings *settings);
bool exec_import_settings(exec_settings *settings);

#endif
