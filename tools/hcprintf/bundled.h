// Tells the user of `exec` beforehand that HIP will find no code for the GPU, which HIP itself
// reports only as a failed launch.
#ifndef HCPRINTF_TOOLS_CLI_BUNDLED_H
#define HCPRINTF_TOOLS_CLI_BUNDLED_H

#include "simulator/gpus.h"

// Warns if the file holds code objects, but none for `gpu`. Its libraries still may.
void cli_check_bundled_code(const char *program, const sim_gpu *gpu);

#endif
