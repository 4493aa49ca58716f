#include "simulator/hsa/settings.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#define GPU_VARIABLE "HCPRINTF_EXEC_GPU"
#define DEVICES_VARIABLE "HCPRINTF_EXEC_DEVICES"
#define SEED_VARIABLE "HCPRINTF_EXEC_SEED"
#define LIMIT_VARIABLE "HCPRINTF_EXEC_MAX_INSTRUCTIONS"
#define STATS_VARIABLE "HCPRINTF_EXEC_STATS"
#define NO_FLUSH_VARIABLE "HCPRINTF_EXEC_NO_FLUSH"
#define ATOMICS_VARIABLE "HCPRINTF_EXEC_ATOMICS"

static bool export_number(const char *variable, uint64_t value) {
  char text[24];
  snprintf(text, sizeof text, "%" PRIu64, value);
  return setenv(variable, text, true) == 0;
}

static uint64_t import_number(const char *variable) {
  const char *text = getenv(variable);
  return text ? strtoull(text, NULL, 10) : 0;
}

bool exec_export_settings(const exec_settings *settings) {
  return setenv(GPU_VARIABLE, settings->gpu->name, true) == 0 &&
         export_number(DEVICES_VARIABLE, settings->devices) &&
         export_number(SEED_VARIABLE, settings->seed) &&
         export_number(LIMIT_VARIABLE, settings->max_instructions) &&
         export_number(STATS_VARIABLE, settings->stats) &&
         export_number(NO_FLUSH_VARIABLE, settings->no_flush) &&
         export_number(ATOMICS_VARIABLE, settings->atomics);
}

bool exec_import_settings(exec_settings *settings) {
  const char *gpu = getenv(GPU_VARIABLE);
  *settings = (exec_settings){.gpu = gpu ? sim_find_gpu(gpu) : NULL,
                              .devices = import_number(DEVICES_VARIABLE),
                              .seed = import_number(SEED_VARIABLE),
                              .max_instructions = import_number(LIMIT_VARIABLE),
                              .stats = import_number(STATS_VARIABLE),
                              .no_flush = import_number(NO_FLUSH_VARIABLE),
                              .atomics = import_number(ATOMICS_VARIABLE)};
  return settings->gpu;
}
