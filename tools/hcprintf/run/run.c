// `hcprintf run`: kernels on the simulator, with the strict listener as their host.
#include "hcprintf/run/run.h"

#include <string.h>

enum { MAX_LAUNCHES = 3 };

typedef struct session {
  const run_options *options;
  run_program program, other_program;
  // The kernel, that of --also, and that of --then. The first `together` start at once.
  run_launch launches[MAX_LAUNCHES];
  size_t count, together;
  memory_map memory;
  listener *host;
  sim_stats stats;
} session;

static int add_launch(session *self, const run_program *program, const char *kernel,
                      unsigned packets) {
  run_launch *launch = &self->launches[self->count++];
  *launch = (run_launch){.options = self->options, .memory = &self->memory};
  return run_plan_launch(launch, program, kernel, packets);
}

static int add_other_program(session *self, unsigned packets) {
  int status = run_open_program(self->options->also, &self->other_program);
  if (status == CLI_SUCCESS)
    status = add_launch(self, &self->other_program, self->options->kernel, packets);
  if (status == CLI_SUCCESS &&
      (sim_image_gpu(self->program.image) != sim_image_gpu(self->other_program.image) ||
       self->launches[0].kernel->wave_size != self->launches[1].kernel->wave_size))
    return cli_error("%s and %s differ in their GPU or wave size", self->program.name,
                     self->other_program.name);
  return status;
}

// There is a packet for each resident wave, so launches that run at once share the packets out.
static int plan(session *self) {
  const run_options *options = self->options;
  unsigned packets = options->listener.packet_count, others = options->also ? packets / 2 : 0;
  int status = run_open_program(options->path, &self->program);
  if (status == CLI_SUCCESS)
    status = add_launch(self, &self->program, options->kernel, packets - others);
  if (status == CLI_SUCCESS && options->also)
    status = add_other_program(self, others);
  self->together = self->count;
  if (status == CLI_SUCCESS && options->then)
    status = add_launch(self, &self->program, options->then, packets);
  return status;
}

// Code for HIP's listener that runs beside code with host=own shares its buffer, and may ring.
static listener_options choose_host(const session *self) {
  listener_options host = self->options->listener;
  host.wave_size = self->launches[0].kernel->wave_size;
  host.gpu = sim_image_gpu(self->program.image);
  host.is_own = host.no_doorbell =
      self->program.buffer_variable || self->other_program.buffer_variable;
  for (size_t i = 0; i < self->count; ++i)
    host.no_doorbell &= !co_find_argument(self->launches[i].kernel, "hidden_hostcall_buffer");
  if (host.is_own)
    host.protocol = LISTENER_PHASE;
  return host;
}

static void set_variable(const run_program *program, uint64_t buffer) {
  if (program->buffer_variable)
    memcpy(program->buffer_variable, &buffer, sizeof buffer);
}

static int prepare(session *self) {
  listener_options host_options = choose_host(self);
  self->host = listener_create(&host_options, &self->memory);
  if (!self->host)
    return cli_error("out of memory");
  uint64_t buffer = self->options->null_buffer ? 0 : listener_buffer(self->host);
  set_variable(&self->program, buffer);
  set_variable(&self->other_program, buffer);
  int status = CLI_SUCCESS;
  for (size_t i = 0; status == CLI_SUCCESS && i < self->count; ++i) {
    run_launch *launch = &self->launches[i];
    launch->hostcall_buffer = buffer;
    status = run_fill_arguments(launch);
    launch->job.dispatch.kernarg_address = (uintptr_t)launch->kernarg;
    if (status == CLI_SUCCESS)
      status = run_dump_buffers(launch, false);
  }
  return status;
}

static sim_status simulate(session *self, const run_launch *launches, size_t count) {
  sim_job jobs[MAX_LAUNCHES];
  for (size_t i = 0; i < count; ++i)
    jobs[i] = launches[i].job;
  sim_host hooks = listener_host(self->host);
  sim_error error;
  sim_status status = sim_run_together(jobs, count, &hooks, &self->stats, &error);
  listener_drain(self->host);
  if (status != SIM_OK)
    run_report_failure(launches, &error, listener_failure(self->host));
  for (size_t i = 0; status == SIM_OK && i < count; ++i)
    run_dump_buffers(&launches[i], true);
  return status;
}

static int simulate_all(session *self) {
  sim_status first = simulate(self, self->launches, self->together), second = SIM_OK;
  if (self->options->then && (first == SIM_OK || first == SIM_TRAP) &&
      !listener_failure(self->host))
    second = simulate(self, &self->launches[self->together], 1);
  if (self->options->stats)
    run_print_statistics(self->options, &self->stats, listener_statistics(self->host));
  return first == SIM_OK && second == SIM_OK ? CLI_SUCCESS : CLI_FAILURE;
}

static int run_session(const run_options *options) {
  session self = {.options = options};
  int status = plan(&self);
  if (status == CLI_SUCCESS)
    status = prepare(&self);
  if (status == CLI_SUCCESS)
    status = simulate_all(&self);
  if (self.host)
    listener_destroy(self.host);
  memory_free(&self.memory);
  sim_image_free(self.other_program.image);
  sim_image_free(self.program.image);
  return status;
}

int cli_run(int argc, char **argv) {
  run_options options;
  int status = run_parse_options(argc, argv, &options);
  if (status == CLI_SUCCESS)
    status = options.help ? run_print_help() : run_session(&options);
  run_free_options(&options);
  return status;
}
