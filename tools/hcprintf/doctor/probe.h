// The kernel that `doctor` tries, and the text that it must print.
#ifndef HCPRINTF_TOOLS_DOCTOR_PROBE_H
#define HCPRINTF_TOOLS_DOCTOR_PROBE_H

#include <stdbool.h>

#define PROBE_KERNEL "probe"
#define PROBE_BLOCK_THREADS 64

// HIP that needs no header. The kernel has no arguments.
extern const char probe_source[];

unsigned probe_line_count(unsigned blocks);

// Compares what a launch printed with what the host's printf makes of the same calls, in any order
// of lines. NULL if they agree; otherwise the first difference, which the caller frees.
char *probe_compare(const char *printed, unsigned blocks);

#endif
