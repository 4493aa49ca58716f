// `hcprintf run`: one kernel of a code object, on the simulator, with the strict listener.
#include "hcprintf/run/run.h"

#include <inttypes.h>
#include <stdio.h>

enum { MAX_FILE_BYTES = 1024 * CLI_MIB, MAX_BLOCK_THREADS = 1024 };

static int choose_kernel(const co_object *object, run_launch *launch) {
  const run_options *options = launch->options;
  const char *file = cli_input_name(options->path);
  if (object->kernel_count == 0)
    return cli_error("%s: the code object has no kernel", file);
  if (options->kernel || object->kernel_count == 1)
    launch->kernel =
        co_find_kernel(object, options->kernel ? options->kernel : object->kernels[0].name);
  if (launch->kernel)
    return CLI_SUCCESS;

  if (options->kernel)
    cli_error("%s: no kernel is named '%s'; the kernels are:", file, options->kernel);
  else
    cli_error("%s: choose a kernel with --kernel; the kernels are:", file);
  for (size_t i = 0; i < object->kernel_count; ++i)
    fprintf(stderr, "  %s\n", object->kernels[i].name);
  return CLI_USAGE;
}

static int check_shape(const run_options *options, const co_kernel *kernel) {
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
  if (threads > (uint64_t)options->listener.packet_count * kernel->wave_size)
    return cli_usage_error("run", "a block has more waves than the %u packets; raise --packets",
                           options->listener.packet_count);
  return CLI_SUCCESS;
}

static sim_dispatch describe_dispatch(const run_launch *launch, uint64_t descriptor) {
  const run_options *options = launch->options;
  sim_dispatch dispatch = {.kernel_object = descriptor,
                           .kernarg_address = (uintptr_t)launch->kernarg,
                           .dimensions = options->dimensions,
                           .group_segment_size = launch->kernel->lds_size,
                           .private_segment_size = launch->kernel->scratch_size,
                           .seed = options->seed,
                           .max_resident_waves = options->listener.packet_count,
                           .max_instructions = options->max_instructions,
                           .hold = options->hold,
                           .ignore_memory_order = options->ignore_memory_order};
  for (unsigned axis = 0; axis < RUN_AXES; ++axis) {
    dispatch.grid_size[axis] = options->grid[axis] * options->block[axis];
    dispatch.workgroup_size[axis] = (uint16_t)options->block[axis];
  }
  return dispatch;
}

static void print_statistics(const run_options *options, const sim_stats *device,
                             listener_stats host) {
  const struct {
    const char *name;
    uint64_t value;
  } rows[] = {
      {"waves", device->waves},
      {"messages", host.messages},
      {"words", host.words},
      {"round trips", host.round_trips},
      {"extra trips", host.extra_trips},
      {"pops", host.pops},
      {"give-backs", host.give_backs},
      {"peak packets", host.peak_packets},
      {"tag wraps", host.tag_wraps},
      {"system-scope atomics", device->system_atomics - host.bitmap_atomics},
      {"device-scope atomics", device->atomics - device->system_atomics + host.bitmap_atomics},
      {"interrupts", device->interrupts},
      {"instructions", device->instructions},
      {"instructions waiting aside", device->instructions - device->waiting_instructions},
  };
  fflush(stdout);
  for (size_t i = 0; i < sizeof rows / sizeof *rows; ++i)
    fprintf(stderr, "%s: %" PRIu64 "\n", rows[i].name, rows[i].value);
  if (options->hold.atomics)
    fprintf(stderr, "waves held: %" PRIu64 "\nwaves ended meanwhile: %" PRIu64 "\n",
            device->held_waves, device->ended_during_hold);
}

static int report_failure(const run_launch *launch, const sim_error *error, const char *breach) {
  if (breach)
    cli_error("%s", breach);
  if (error->status == SIM_STOPPED)
    fprintf(stderr, "hcprintf: note: %s\n", error->text);
  else
    cli_error("%s", error->text);
  if (error->status == SIM_MISORDERED)
    fputs("hcprintf: note: --ignore-memory-order runs the kernel all the same\n", stderr);
  if (error->status == SIM_FAULT && !co_find_argument(launch->kernel, "hidden_hostcall_buffer"))
    fputs("hcprintf: note: the kernel's metadata does not list hidden_hostcall_buffer, so it "
          "cannot print\n",
          stderr);
  return CLI_FAILURE;
}

static int simulate(const run_launch *launch, sim_image *image, listener *host) {
  sim_range descriptor;
  if (!sim_image_symbol(image, launch->kernel->symbol, &descriptor))
    return cli_error("%s: the kernel descriptor %s is missing",
                     cli_input_name(launch->options->path), launch->kernel->symbol);
  sim_dispatch dispatch = describe_dispatch(launch, descriptor.address);
  sim_host hooks = listener_host(host);
  sim_stats stats = {0};
  sim_error error;
  bool finished = sim_run(image, &dispatch, &hooks, &stats, &error) == SIM_OK;
  listener_drain(host);
  int status = finished ? run_dump_buffers(launch, true)
                        : report_failure(launch, &error, listener_failure(host));
  if (launch->options->stats)
    print_statistics(launch->options, &stats, listener_statistics(host));
  return status;
}

static int launch_kernel(run_launch *launch, sim_image *image) {
  listener_options host_options = launch->options->listener;
  host_options.wave_size = launch->kernel->wave_size;
  host_options.gpu = sim_image_gpu(image);
  listener *host = listener_create(&host_options, &launch->memory);
  if (!host)
    return cli_error("out of memory");
  launch->hostcall_buffer = launch->options->null_buffer ? 0 : listener_buffer(host);
  int status = run_fill_arguments(launch);
  if (status == CLI_SUCCESS)
    status = run_dump_buffers(launch, false);
  if (status == CLI_SUCCESS)
    status = simulate(launch, image, host);
  listener_destroy(host);
  return status;
}

static int run_object(const run_options *options, const cli_file *file, const co_object *object) {
  run_launch launch = {.options = options};
  int status = choose_kernel(object, &launch);
  if (!launch.kernel)
    return status;
  status = check_shape(options, launch.kernel);
  if (status != CLI_SUCCESS)
    return status;
  sim_error error;
  sim_image *image = sim_image_load(file->data, file->size, &error);
  if (!image)
    return cli_error("%s: %s", cli_input_name(options->path), error.text);
  status = launch_kernel(&launch, image);
  memory_free(&launch.memory);
  sim_image_free(image);
  return status;
}

static int run_file(const run_options *options) {
  cli_file file;
  if (!cli_read_file(options->path, MAX_FILE_BYTES, &file))
    return CLI_FAILURE;
  co_object object;
  co_error error;
  int status;
  if (co_read(file.data, file.size, &object, &error)) {
    status = run_object(options, &file, &object);
    co_free(&object);
  } else {
    status = cli_error("%s: %s", cli_input_name(options->path), error.message);
  }
  cli_free_file(&file);
  return status;
}

int cli_run(int argc, char **argv) {
  run_options options;
  int status = run_parse_options(argc, argv, &options);
  if (status == CLI_SUCCESS)
    status = options.help ? run_print_help() : run_file(&options);
  run_free_options(&options);
  return status;
}
