// What libhcprintf-host.so shares with the hcprintf command. None of it knows HSA.
#ifndef HCPRINTF_TOOLS_HOST_LAUNCH_H
#define HCPRINTF_TOOLS_HOST_LAUNCH_H

#include "control/control.h"

// The options for every process that loads the library.
#define CONTROL_VARIABLE "HCPRINTF_CONTROL"
// The id of the process that `hcprintf with` became, as against those that it starts.
#define PROCESS_VARIABLE "HCPRINTF_WITH_PID"

// ---- request.c ----

// What the user asks for at launch.
typedef struct request {
  const char *output;    // NULL if it is not given.
  const char *overrides; // All other options, for control_tables. Empty if there are none.
  options parsed;        // From `overrides`.
} request;

// Where a name repeats, the last value holds. `asked` points into the pool of `error`.
bool parse_request(const char *string, request *asked, text *error);

// ---- stored_table.c ----

// Whether the functions of lib/control may trust a table. It has `size` bytes, and is aligned. On
// failure this adds to `error` what follows "the table of prints ".
bool check_table(const hc_table *table, size_t size, text *error);

#endif
