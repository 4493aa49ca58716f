// The simulator, as a module that hsa_init loads.
//
// AMD's compiler library brings a libLLVM of its own, perhaps under the same soname as ours. A
// preloaded library's dependency would replace it. Loaded afterwards, we either share that one,
// through its stable C API, or get one whose symbol versions differ.
#ifndef HCPRINTF_TOOLS_STANDIN_SIMULATOR_H
#define HCPRINTF_TOOLS_STANDIN_SIMULATOR_H

#include "sim/sim.h"

typedef struct simulator_functions {
  __typeof__(sim_image_load) *load;
  __typeof__(sim_image_free) *unload;
  __typeof__(sim_image_symbol) *symbol;
  __typeof__(sim_image_extent) *extent;
  __typeof__(sim_run) *run;
} simulator_functions;

__attribute__((visibility("default"))) extern const simulator_functions hcprintf_simulator;

#endif
