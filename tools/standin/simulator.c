#include "standin/simulator.h"

const simulator_functions hcprintf_simulator = {.load = sim_image_load,
                                                .unload = sim_image_free,
                                                .symbol = sim_image_symbol,
                                                .extent = sim_image_extent,
                                                .run = sim_run};
