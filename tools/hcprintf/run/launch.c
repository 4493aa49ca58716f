// From a file and a kernel's name to a dispatch that the simulator can run.
#include "hcprintf/run/run.h"

#include <hcprintf/table.h>
#include <stdio.h>

enum { MAX_FILE_BYTES = 1024 * CLI_MIB, MAX_BLOCK_THREADS = 1024 };

int run_open_program(const char *path, run_program *program) {
  *program = (run_program){.name = cli_input_name(path)};
  cli_file file;
  if (!cli_read_file(path, MAX_FILE_BYTES, &file))
    return CLI_FAILURE;
  sim_error error;
  program->image = sim_image_load(file.data, file.size, &error);
  cli_free_file(&file);
  if (!program->image)
    return cli_error("%s: %s", program->name, error.text);
  if (sim_image_object(program->image)->kernel_count == 0)
    return cli_error("%s: the code object has no kernel", program->name);
  sim_range variable;
  if (sim_image_symbol(program->image, HC_BUFFER_SYMBOL, &variable) &&
      variable.size == sizeof(uint64_t))
    program->buffer_variable = (void *)(uintptr_t)variable.address;
  return CLI_SUCCESS;
}

static const co_kernel *choose_kernel(const run_program *program, const char *name) {
  const co_object *object = sim_image_object(program->image);
  const co_kernel *kernel = NULL;
  if (name || object->kernel_count == 1)
    kernel = co_find_kernel(object, name ? name : object->kernels[0].name);
  if (kernel)
    return kernel;

  if (name)
    cli_error("%s: no kernel is named '%s'; the kernels are:", program->name, name);
  else
    cli_error("%s: choose a kernel with --kernel; the kernels are:", program->name);
  for (size_t i = 0; i < object->kernel_count; ++i)
    fprintf(stderr, "  %s\n", object->kernels[i].name);
  return NULL;
}

static int check_shape(const run_options *options, const co_kernel *kernel, unsigned packets) {
  uint32_t limit = kernel->max_workgroup_size < MAX_BLOCK_THREADS ? kernel->max_workgroup_size
                                                                  : MAX_BLOCK_THREADS;
  uint64_t threads = 1;
  for (unsigned axis = 0; axis < RUN_AXES; ++axis) {
    threads *= options->block[axis];
    if (threads > limit)
      return cli_usage_error("run", "a block of kernel %s has at most %u threads", kernel->name,
                             limit);
    if ((uint64_t)options->grid[axis] * options->block[axis] > UINT32_MAX)
      return cli_usage_error("run", "the grid has at most %u threads along an axis", UINT32_MAX);
  }
  if (kernel->wave_size != 32 && kernel->wave_size != 64)
    return cli_error("corrupt metadata: kernel %s has waves of %u", kernel->name,
                     kernel->wave_size);
  if (threads > (uint64_t)packets * kernel->wave_size)
    return cli_usage_error("run", "a block has more waves than the %u packets; raise --packets",
                           packets);
  return CLI_SUCCESS;
}

static sim_dispatch describe_dispatch(const run_launch *launch, uint64_t descriptor,
                                      unsigned packets) {
  const run_options *options = launch->options;
  sim_dispatch dispatch = {.kernel_object = descriptor,
                           .dimensions = options->dimensions,
                           .group_segment_size = launch->kernel->lds_size + options->dynamic_lds,
                           .private_segment_size = launch->kernel->scratch_size,
                           .seed = options->seed,
                           .max_resident_waves = packets,
                           .max_instructions = options->max_instructions,
                           .hold = options->hold,
                           .ignore_memory_order = options->ignore_memory_order};
  for (unsigned axis = 0; axis < RUN_AXES; ++axis) {
    dispatch.grid_size[axis] = options->grid[axis] * options->block[axis];
    dispatch.workgroup_size[axis] = (uint16_t)options->block[axis];
  }
  return dispatch;
}

int run_plan_launch(run_launch *launch, const run_program *program, const char *kernel,
                    unsigned packets) {
  launch->kernel = choose_kernel(program, kernel);
  if (!launch->kernel)
    return CLI_USAGE;
  sim_range descriptor;
  if (!sim_image_symbol(program->image, launch->kernel->symbol, &descriptor))
    return cli_error("%s: the kernel descriptor %s is missing", program->name,
                     launch->kernel->symbol);
  if (program->buffer_variable && packets < SIM_DEFAULT_RESIDENT_WAVES)
    packets = SIM_DEFAULT_RESIDENT_WAVES;
  launch->job = (sim_job){program->image, describe_dispatch(launch, descriptor.address, packets)};
  return check_shape(launch->options, launch->kernel, packets);
}
