// The GPUs that the simulator runs. It is all in this header, so its users need no LLVM.
#ifndef HCPRINTF_SIM_GPUS_H
#define HCPRINTF_SIM_GPUS_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

// The sections of "Memory Model" in LLVM's AMDGPUUsage.
typedef enum sim_memory_model {
  SIM_MODEL_GFX9,
  SIM_MODEL_GFX90A,
  SIM_MODEL_GFX942,
  SIM_MODEL_GFX10,
  SIM_MODEL_GFX11,
  SIM_MODEL_GFX12,
} sim_memory_model;

typedef enum sim_agpr_file { SIM_NO_AGPRS, SIM_AGPRS_APART, SIM_AGPRS_AFTER_VGPRS } sim_agpr_file;

typedef struct sim_gpu {
  const char *name;
  const char *generic;  // The generic target whose code it runs too, or NULL.
  const char *features; // The rest of its target id.
  bool hip_knows;       // HIP 6.3 accepts it as a device.
  unsigned generation;
  unsigned wave_size;      // The default.
  uint32_t interrupt_mask; // The bits of an event id that s_sendmsg carries.
  sim_memory_model memory_model;
  sim_agpr_file agprs;
  bool packed_ids;          // The three work-item ids share v0.
  bool architected_scratch; // The kernel need not set up FLAT_SCRATCH.
  unsigned lds_kib;         // The most for a workgroup.
} sim_gpu;

// The columns from `generation` on, which a family shares.
#define GFX9 9, 64, 0xffffff, SIM_MODEL_GFX9, SIM_NO_AGPRS, false, false, 64
#define GFX908 9, 64, 0xffffff, SIM_MODEL_GFX9, SIM_AGPRS_APART, false, false, 64
#define GFX90A 9, 64, 0xffffff, SIM_MODEL_GFX90A, SIM_AGPRS_AFTER_VGPRS, true, false, 64
#define GFX942 9, 64, 0xffffff, SIM_MODEL_GFX942, SIM_AGPRS_AFTER_VGPRS, true, true, 64
#define GFX950 9, 64, 0xffffff, SIM_MODEL_GFX942, SIM_AGPRS_AFTER_VGPRS, true, true, 160
#define GFX10 10, 32, 0x7fffff, SIM_MODEL_GFX10, SIM_NO_AGPRS, false, false, 64
#define GFX11 11, 32, 0xffffff, SIM_MODEL_GFX11, SIM_NO_AGPRS, true, true, 64
#define GFX12 12, 32, 0xffffff, SIM_MODEL_GFX12, SIM_NO_AGPRS, true, true, 64

// Ends with a null name.
static const sim_gpu sim_gpus[] = {
    {"gfx900", "gfx9-generic", ":xnack-", true, GFX9},
    {"gfx906", "gfx9-generic", ":sramecc+:xnack-", true, GFX9},
    {"gfx908", NULL, ":sramecc+:xnack-", true, GFX908},
    {"gfx90a", NULL, ":sramecc+:xnack-", true, GFX90A},
    {"gfx942", "gfx9-4-generic", ":sramecc+:xnack-", true, GFX942},
    {"gfx950", "gfx9-4-generic", ":sramecc+:xnack-", false, GFX950},
    {"gfx1010", "gfx10-1-generic", ":xnack-", true, GFX10},
    {"gfx1030", "gfx10-3-generic", "", true, GFX10},
    {"gfx1100", "gfx11-generic", "", true, GFX11},
    {"gfx1101", "gfx11-generic", "", true, GFX11},
    {"gfx1102", "gfx11-generic", "", true, GFX11},
    {"gfx1103", "gfx11-generic", "", true, GFX11},
    {"gfx1150", "gfx11-generic", "", true, GFX11},
    {"gfx1151", "gfx11-generic", "", true, GFX11},
    {"gfx1200", "gfx12-generic", "", true, GFX12},
    {"gfx1201", "gfx12-generic", "", true, GFX12},
    {"gfx9-generic", NULL, ":xnack-", false, GFX9},
    {"gfx9-4-generic", NULL, ":sramecc+:xnack-", false, GFX942},
    {"gfx10-1-generic", NULL, ":xnack-", false, GFX10},
    {"gfx10-3-generic", NULL, "", false, GFX10},
    {"gfx11-generic", NULL, "", false, GFX11},
    {"gfx12-generic", NULL, "", false, GFX12},
    {0},
};

#undef GFX9
#undef GFX908
#undef GFX90A
#undef GFX942
#undef GFX950
#undef GFX10
#undef GFX11
#undef GFX12

static inline const sim_gpu *sim_find_gpu(const char *name) {
  for (const sim_gpu *gpu = sim_gpus; gpu->name; ++gpu)
    if (strcmp(gpu->name, name) == 0)
      return gpu;
  return NULL;
}

#endif
