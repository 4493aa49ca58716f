// The parts of `hcprintf run`. A function that returns an exit code has reported its failure.
#ifndef HCPRINTF_TOOLS_RUN_H
#define HCPRINTF_TOOLS_RUN_H

#include "hcprintf/cli.h"
#include "simulator/listener/listener.h"

enum { RUN_AXES = 3 };

typedef struct run_list {
  const char **items;
  size_t count;
} run_list;

typedef struct run_options {
  const char *path;
  const char *kernel;      // NULL for the only one.
  const char *also, *then; // A second file, and a later kernel. Each may be NULL.
  uint32_t grid[RUN_AXES], block[RUN_AXES];
  unsigned dimensions;
  uint32_t dynamic_lds;
  run_list arguments, dumps;
  uint64_t seed, max_instructions;
  sim_hold hold;
  listener_options listener;
  bool null_buffer, ignore_memory_order, stats, help;
} run_options;

// options.c. The options are to be freed after a failure too.
int run_parse_options(int argc, char **argv, run_options *options);
void run_free_options(run_options *options);
int run_print_help(void);

// values.c
typedef enum run_number_kind { RUN_SIGNED, RUN_UNSIGNED, RUN_REAL } run_number_kind;

typedef struct run_type {
  const char *name;
  run_number_kind kind;
  unsigned size;
  int fraction_bits;
} run_type;

const run_type *run_find_type(const char *name, size_t length);
// Returns the end of the number at `text`, or NULL if there is none in range.
const char *run_parse_value(const char *text, const run_type *type, uint64_t *bits);
void run_print_value(const run_type *type, uint64_t bits);

// launch.c
typedef struct run_program {
  const char *name;
  sim_image *image;
  void *buffer_variable; // HC_BUFFER_SYMBOL, or NULL if it was not built with host=own.
} run_program;

// The caller frees the image, after a failure too.
int run_open_program(const char *path, run_program *program);

typedef struct run_launch {
  const run_options *options;
  const co_kernel *kernel;
  memory_map *memory;
  uint64_t hostcall_buffer;
  uint8_t *kernarg;
  sim_job job;
} run_launch;

// Fills `launch->kernel` and `launch->job`. HIP has a packet for each resident wave, so `packets`
// limits those, but with host=own it only makes waves wait.
int run_plan_launch(run_launch *launch, const run_program *program, const char *kernel,
                    unsigned packets);

// arguments.c and dump.c
// Allocates and fills `launch->kernarg`.
int run_fill_arguments(run_launch *launch);
// The argument that the source declares at `position`, or NULL.
const co_argument *run_explicit_argument(const co_kernel *kernel, size_t position);
// Checks every --dump, and with `print` carries them out.
int run_dump_buffers(const run_launch *launch, bool print);

// report.c. `breach` is the listener's failure, or NULL.
void run_report_failure(const run_launch *launch, const sim_error *error, const char *breach);
void run_print_statistics(const run_options *options, const sim_stats *device, listener_stats host);

#endif
